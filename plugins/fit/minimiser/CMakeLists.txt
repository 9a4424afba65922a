target_sources(fit_parts PRIVATE cholesky.c covariance.c dense.c descent.c flat.c minimiser.c model.c
                                 profile.c search.c tiles.c)
