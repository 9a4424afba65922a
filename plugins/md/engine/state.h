// The engine's state, and the parts that work on it. All functions here are collective.
#ifndef MD_ENGINE_STATE_H
#define MD_ENGINE_STATE_H

#include "engine/engine.h"
#include "engine/layout.h"
#include "engine/topology.h"
#include "engine/total.h"
#include <yoke/md.h>

typedef struct md_programs {
  yoke_program *rows, *migrate, *sort, *halo, *lists, *move, *atom_totals; // any run's
  yoke_program *step, *step_and_sum, *pair_totals, *pair_groups; // with the pair style in them
  yoke_program *charges;
  yoke_program *exclusions;
} md_programs;

// Rows on their way to and from each rank.
typedef struct md_traffic {
  int64_t *sent, *received;
  int64_t sent_total, received_total;
} md_traffic;

typedef struct md_migration {
  md_traffic traffic;
  yoke_buffer *territories, *destinations, *leaving, *leavers;
  yoke_buffer *outbox, *inbox;
  int64_t located; // atoms that have a destination; arrivals come after them
  int64_t staying; // arrivals included
} md_migration;

typedef struct md_cells {
  yoke_buffer *of_atom, *tickets, *members, *order;
  yoke_buffer *counts, *starts;
} md_cells;

typedef struct md_halo {
  md_traffic traffic;
  int link_count;
  md_scratch outboxes;
  yoke_buffer *links, *cursors, *sent_atoms, *sent_links;
} md_halo;

typedef struct md_overlap {
  yoke_buffer *rim_waves, *rim_blocks, *rim_before;
  yoke_buffer *order; // of the blocks: the interior's first
  int64_t block;      // atoms in one, or 0 until they are ordered after a rebuild
  int64_t inner_blocks;
} md_overlap;

// A minimisation may work in another precision than the runs, whose sites are the public ones.
typedef struct md_site_buffers {
  yoke_buffer *sites, *next_sites, *anchors;
  yoke_buffer *carried; // forces, as md_carried
  yoke_buffer *charges; // as md/charges.c makes them
} md_site_buffers;

typedef struct md_lists {
  md_site_frame frame; // of the sites
  md_box box;          // at the latest build
  yoke_buffer *published_frame, *neighbours, *counts;
  yoke_buffer *sites, *next_sites, *anchors, *carried, *charges; // one of the two sets that follow
  md_site_buffers of_runs, of_other_precision;
  int64_t age;            // steps since the build
  yoke_buffer *positions; // at the build, for checkpoints
} md_lists;

// What has been asked for and is not done yet.
typedef struct md_pending {
  enum { MD_FORCES_STORED, MD_FORCES_ABSENT, MD_FORCES_DUE, MD_FORCES_CARRIED } forces;
  bool adds_to_stored; // the pair forces that are due are not the only ones
  int64_t step;        // theirs
  md_motion motion;    // what follows them
  bool box_unpublished, frame_outdated, layout_outdated, ghosts_outdated, jumped;
} md_pending;

// Steps that have been launched, and perhaps on lists that were stale by then.
enum { MD_MOST_STEPS_AHEAD = 12 };
typedef struct md_ahead {
  md_motion motions[MD_MOST_STEPS_AHEAD];
  int count;
  int64_t expected_age; // at which the lists before these were stale
} md_ahead;

struct md_engine {
  yoke_md interface; // first, so that its callbacks find the engine
  yoke_stage *stage;
  yoke_comm *comm;
  int rank, ranks;
  md_engine_options options;
  md_atoms *atoms;
  md_model *model;      // of the latest start or wrap
  double reach, radius; // of the lists: without and with the skin
  md_statistics statistics;
  int64_t evaluations; // of forces, ever
  md_pending pending;
  md_ahead ahead;
  // For a restart. Wrapping and shrinking once more could change the last bit, so they are left
  // out.
  bool repeats_rebuild;
  yoke_buffer *resumed_forces;

  md_programs programs;
  md_bounds *subdomains;
  bool balanced; // they are not the engine's own choice
  md_layout layout;
  yoke_buffer *box, *masses, *half_kicks, *pair_table, *excluded_types, *alarms;
  md_migration migration;
  md_cells cells;
  md_halo halo;
  md_overlap overlap;
  md_lists lists;
  md_resolution resolution;
  md_total pair_sums, charged_sums, atom_sums, group_sums, mvv_sum, largest_force, extent;
  md_atom_buffers shown_atoms;
  md_list_arguments shown_lists;
};

// checkpoint.c
// In a rebuild, once the atoms are sorted.
yoke_status md_note_listed_positions(md_engine *engine);

// buffers.c
yoke_status md_create_buffers(md_engine *engine);
void md_choose_site_buffers(md_engine *engine);

// programs.c
yoke_status md_build_common_programs(md_engine *engine, const md_model *model);
yoke_status md_build_guest_program(const md_engine *engine, yoke_stage *stage,
                                   const yoke_program_spec *spec, yoke_program **program);

// pair.c
#define MD_PAIR_DATA(engine)                                                                       \
  YOKE_IN((engine)->lists.charges), YOKE_IN((engine)->resolution.specials),                        \
      YOKE_VALUE(double, (engine)->model->g_ewald)
yoke_status md_load_pair_table(md_engine *engine);
// After a rebuild.
yoke_status md_load_charges(md_engine *engine);
yoke_status md_build_pair_programs(md_engine *engine, const md_model *model);
yoke_status md_build_thermostat_program(md_engine *engine, const md_model *model);

// exclusions.c
yoke_status md_build_exclusion_program(md_engine *engine, const md_model *model);
yoke_status md_apply_exclusions(md_engine *engine);

// motion.c
// Carries out what is pending, and makes the sites for the next forces.
yoke_status md_publish_sites(md_engine *engine, bool watches);
// The same in two parts, where the pair forces are due and the only ones.
md_motion md_take_publishing_motion(md_engine *engine);
yoke_status md_launch_publishing_step(md_engine *engine, const md_motion *motion);

// rebuild.c
bool md_may_rebuild(const md_list_rule *rule, int64_t age);
// `checked`: because an atom has moved too far.
yoke_status md_rebuild_in_run(md_engine *engine, bool checked);

// ahead.c
bool md_may_run_ahead(const md_engine *engine);
yoke_status md_run_ahead(md_engine *engine);
// Must come before any other use of the atoms, sites or lists.
yoke_status md_confirm_steps(md_engine *engine);

// tables.c
yoke_status md_load_masses(md_engine *engine, const md_model *model);
yoke_status md_load_run_tables(md_engine *engine);

// alarms.c
yoke_status md_clear_alarms(md_engine *engine);
// Local; waits for the device.
yoke_status md_read_alarms(md_engine *engine, md_alarms *alarms);
// Fails on all ranks if any has a force that is not finite, or has lost an atom that it must not.
yoke_status md_heed_alarms(md_engine *engine, int64_t *lost_here, int64_t *lost_anywhere);
// The same, where no atom can have been dropped.
yoke_status md_fail_on_alarms(md_engine *engine);

// domain.c
yoke_status md_cut_domain(md_engine *engine);
yoke_status md_publish_box(md_engine *engine);
// Shrinks the box onto the atoms where it does so, and plans the layout for it.
yoke_status md_fit_domain(md_engine *engine);

// rows.c
// Given what is sent, finds what is received, and the totals.
yoke_status md_announce(md_engine *engine, md_traffic *traffic);
// to[k] = from[chosen[k]]; resizes `to`.
yoke_status md_gather_rows(md_engine *engine, yoke_buffer *chosen, yoke_buffer *from,
                           yoke_buffer *to);
// The same for up to MD_GATHERED_AT_ONCE pairs of buffers, in one launch.
yoke_status md_gather_arrays(md_engine *engine, yoke_buffer *chosen, yoke_buffer *const *from,
                             yoke_buffer *const *to, int count);

// migrate.c
typedef enum md_occasion {
  MD_BETWEEN_RUNS, // atoms may be anywhere, and stay on their ranks
  MD_AT_START,     // atoms may be anywhere
  MD_AFTER_JUMP,   // atoms may be anywhere, in a run
  MD_IN_RUN
} md_occasion;
// Wraps the atoms and sends copies of those that leave; md_sort_atoms then drops the originals.
yoke_status md_migrate(md_engine *engine, md_occasion occasion);
// Whether md_migrate leaves it to its caller to look for lost atoms.
bool md_heeds_losses_late(const md_engine *engine, md_occasion occasion);

// sort.c
yoke_status md_sort_atoms(md_engine *engine);
// Puts a buffer that md_sort_atoms does not know of into the order that it found.
yoke_status md_reorder(md_engine *engine, yoke_buffer *buffer);
// Finds the order of atoms and ghosts together, and moves nothing.
yoke_status md_sort_with_ghosts(md_engine *engine);

// halo.c
// Also gives `position` and `id` halos, for md_sort_with_ghosts.
yoke_status md_choose_ghosts(md_engine *engine);
yoke_status md_send_sites(md_engine *engine);
// yoke_comm_exchange_end completes it.
yoke_status md_begin_sending_sites(md_engine *engine);

// overlap.c
typedef yoke_status md_part_launcher(md_engine *engine, const md_part *part, const void *context);
// While the atoms are where the lists are built for.
yoke_status md_mark_rim(md_engine *engine);
yoke_status md_outdate_ghosts(md_engine *engine);
// Launches all atoms, in one part or two. `block` is a multiple of MD_WAVE.
yoke_status md_launch_pairs(md_engine *engine, int64_t block, md_part_launcher *launch,
                            const void *context);

// lists.c
yoke_status md_make_sites(md_engine *engine);
yoke_status md_build_lists(md_engine *engine);

// topology.c
yoke_status md_create_resolution(md_engine *engine);
yoke_status md_build_topology_program(md_engine *engine, const md_model *model);
void md_begin_resolution(md_engine *engine);
// Fills the directory, while `position` and `id` have their halos.
yoke_status md_enter_atoms(md_engine *engine);
yoke_status md_resolve_topology(md_engine *engine);

// topology_faults.c
double md_halo_reach(const md_engine *engine);
// True if terms lack atoms that another rebuild, with the wider halo, may find.
bool md_widen_halo(md_engine *engine);
yoke_status md_report_incomplete_terms(md_engine *engine);

// measures.c
// In fractions of the box edges; low exceeds high where there are no atoms.
yoke_status md_find_extent(md_engine *engine, md_bounds *extent);

#endif
