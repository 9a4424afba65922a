yoke_add_plugin(hit_replay SOURCES hit_replay.c)
