// What all styles of this plugin share.
#ifndef MD_COMPUTE_H
#define MD_COMPUTE_H

#include <yoke/md_style.h>

#include "md-compute/shared.h"

extern const yoke_source md_compute_kernels[];

extern const md_style compute_centro_atom, compute_cna_atom, compute_com, compute_coord_atom,
    compute_displace_atom, compute_gyration, compute_heat_flux, compute_ke_atom, compute_msd,
    compute_pe_atom, compute_property_atom, compute_rdf, compute_reduce, compute_reduce_region,
    compute_stress_atom, compute_vacf;

#define COMPUTE_STYLE(style_name, state)                                                           \
  MD_STYLE_HEAD, .kind = MD_COMPUTE, .name = (style_name), .sources = md_compute_kernels,          \
                 .state_size = sizeof(state)

// For the parameters (uint32_t, group) and (const uint32_t *, groups).
#define GROUP_OF(self, atoms) YOKE_VALUE(uint32_t, (self)->group), YOKE_IN((atoms)->groups)

#endif
