// Packs and unpacks what travels between ranks: see plugins/md-kspace/slabs.c.
#include "md/site.h"

#include "md-kspace/mesh_shared.h"

// -1 if the piece lacks the point.
YOKE_FUNCTION int64_t place_in(const mesh_piece *piece, int64_t x, int64_t y, int64_t z) {
  const int32_t a = mesh_offset(&piece->brick, 0, (int32_t)x);
  const int32_t b = mesh_offset(&piece->brick, 1, (int32_t)y);
  const int32_t c = mesh_offset(&piece->brick, 2, (int32_t)z);
  return (a | b | c) < 0 ? -1 : piece->shift + a + b + c;
}

// Both have an item for each point of the slab.
YOKE_FLAT(add_pieces, (int64_t, first_plane), (int64_t, piece_count), (const mesh_piece *, pieces),
          (const md_real *, inbox), (md_real *, slab)) {
  const int64_t x = yoke_item(0), y = yoke_item(1), z = yoke_item(2);
  md_real sum = 0;
  for (int64_t k = 0; k < piece_count; k++) {
    const int64_t place = place_in(&pieces[k], x, y, first_plane + z);
    if (place >= 0) sum += inbox[place];
  }
  slab[(z * yoke_item_count(1) + y) * yoke_item_count(0) + x] = sum;
}

YOKE_FLAT(cut_pieces, (int64_t, first_plane), (int64_t, piece_count), (const mesh_piece *, pieces),
          (const md_real *, slabs), (md_real *, outbox)) {
  const int64_t x = yoke_item(0), y = yoke_item(1), z = yoke_item(2);
  const int64_t point = (z * yoke_item_count(1) + y) * yoke_item_count(0) + x;
  const int64_t points = yoke_item_count(0) * yoke_item_count(1) * yoke_item_count(2);
  for (int64_t k = 0; k < piece_count; k++) {
    const int64_t place = place_in(&pieces[k], x, y, first_plane + z);
    for (int f = 0; f < MESH_FIELDS && place >= 0; f++)
      outbox[MESH_FIELDS * place + f] = slabs[f * points + point];
  }
}

YOKE_FUNCTION int64_t place_in_sheets(const mesh_sheets *sheets, int64_t field, int64_t x,
                                      int64_t whole, int64_t own) {
  return field * sheets->width * sheets->whole * sheets->own + x * sheets->width_stride +
         whole * sheets->whole_stride + own * sheets->own_stride;
}

// Both have items along x, along the whole axis, and for the fields' own sheets. What one rank
// sends another is ordered by the receiver's sheet, the field, the sender's sheet and x.
YOKE_FLAT(pack_sheets, (mesh_sheets, sheets), (const md_real *, values), (md_real *, outbox)) {
  const int64_t x = yoke_item(0), whole = yoke_item(1), sheet = yoke_item(2);
  const int64_t from = place_in_sheets(&sheets, sheet / sheets.own, x, whole, sheet % sheets.own);
  const int64_t to = (whole * yoke_item_count(2) + sheet) * sheets.width + x;
  for (int part = 0; part < 2; part++) outbox[2 * to + part] = values[2 * from + part];
}

YOKE_FLAT(unpack_sheets, (mesh_sheets, sheets), (int64_t, ranks), (const md_real *, inbox),
          (md_real *, values)) {
  const int64_t x = yoke_item(0), whole = yoke_item(1), sheet_count = yoke_item_count(2);
  const int64_t field = yoke_item(2) / sheets.own, own = yoke_item(2) % sheets.own;
  const int64_t sender = ((whole + 1) * ranks - 1) / sheets.whole;
  const int64_t first = mesh_share_start(sheets.whole, ranks, sender);
  const int64_t count = mesh_share_start(sheets.whole, ranks, sender + 1) - first;
  const int64_t row =
      first * sheet_count + (own * (sheet_count / sheets.own) + field) * count + whole - first;
  const int64_t from = row * sheets.width + x, to = place_in_sheets(&sheets, field, x, whole, own);
  for (int part = 0; part < 2; part++) values[2 * to + part] = inbox[2 * from + part];
}
