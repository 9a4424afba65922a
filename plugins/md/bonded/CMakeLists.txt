target_sources(md_parts PRIVATE commands.c forces.c prepare.c strains.c text.c)
