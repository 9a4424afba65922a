target_sources(fit_parts PRIVATE data.c interface.c models.c)
