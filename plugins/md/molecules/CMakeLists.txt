target_sources(md_parts PRIVATE directory.c marks.c partners.c pile.c settings.c terms.c)
