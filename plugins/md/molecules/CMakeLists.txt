target_sources(md_parts PRIVATE directory.c partners.c pile.c settings.c terms.c)
