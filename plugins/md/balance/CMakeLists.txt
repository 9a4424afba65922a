target_sources(md_parts PRIVATE balancer.c bisection.c command.c fix.c mesh.c weights.c words.c)
