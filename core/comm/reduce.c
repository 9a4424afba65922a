// Reductions by recursive doubling, in an order that depends on the number of ranks alone.
//
// MPI_Allreduce may pick its order by node layout and tuning, need not give all ranks the same
// bits, and may drop a NaN from a minimum or maximum.
#include "base/spec.h"
#include "comm/comm.h"

// own[i] = own[i] OPERATION other[i], with the lower rank's value as the first operand, so that
// both partners compute the same thing.
typedef void combiner(yoke_operation operation, void *own, const void *low, const void *high,
                      size_t count);

// Signed sums are made in `sum_type`, where overflow wraps. Only a NaN differs from itself.
// NOLINTBEGIN(bugprone-macro-parentheses, misc-redundant-expression)
#define DEFINE_COMBINER(name, type, sum_type)                                                      \
  static void name(yoke_operation operation, void *own, const void *low, const void *high,         \
                   size_t count) {                                                                 \
    type *result = own;                                                                            \
    for (size_t i = 0; i < count; i++) {                                                           \
      const type a = ((const type *)low)[i], b = ((const type *)high)[i];                          \
      if (operation == YOKE_SUM)                                                                   \
        result[i] = (type)((sum_type)a + (sum_type)b);                                             \
      else                                                                                         \
        result[i] = b != b || (operation == YOKE_MINIMUM ? b < a : b > a) ? b : a;                 \
    }                                                                                              \
  }

DEFINE_COMBINER(combine_bytes, uint8_t, uint8_t)
DEFINE_COMBINER(combine_int32, int32_t, uint32_t)
DEFINE_COMBINER(combine_uint32, uint32_t, uint32_t)
DEFINE_COMBINER(combine_int64, int64_t, uint64_t)
DEFINE_COMBINER(combine_uint64, uint64_t, uint64_t)
DEFINE_COMBINER(combine_floats, float, float)
DEFINE_COMBINER(combine_doubles, double, double)
// NOLINTEND(bugprone-macro-parentheses, misc-redundant-expression)

static combiner *const combiners[] = {
    [YOKE_BYTE] = combine_bytes,    [YOKE_INT32] = combine_int32,   [YOKE_UINT32] = combine_uint32,
    [YOKE_INT64] = combine_int64,   [YOKE_UINT64] = combine_uint64, [YOKE_FLOAT] = combine_floats,
    [YOKE_DOUBLE] = combine_doubles};

#define MPI_TRY(call)                                                                              \
  do {                                                                                             \
    const int tried = (call);                                                                      \
    if (tried != MPI_SUCCESS) return tried;                                                        \
  } while (0)

// Reduces what fits the scratch space. Returns MPI's code.
static int reduce_piece(yoke_comm *comm, yoke_operation operation, yoke_type type, void *own,
                        int bytes) {
  const int rank = comm->rank, tag = YOKE_TAG_REDUCE;
  const size_t count = bytes / yoke_type_size(type);
  void *other = comm->scratch;
  int core = 1; // the ranks below this power of two do the doubling
  while (core <= comm->size / 2) core *= 2;

  if (rank >= core) {
    MPI_TRY(MPI_Send(own, bytes, MPI_BYTE, rank - core, tag, comm->mpi));
    return MPI_Recv(own, bytes, MPI_BYTE, rank - core, tag, comm->mpi, MPI_STATUS_IGNORE);
  }
  const bool has_guest = rank + core < comm->size;
  if (has_guest) {
    MPI_TRY(MPI_Recv(other, bytes, MPI_BYTE, rank + core, tag, comm->mpi, MPI_STATUS_IGNORE));
    combiners[type](operation, own, own, other, count);
  }
  for (int bit = 1; bit < core; bit *= 2) {
    const int partner = rank ^ bit;
    MPI_TRY(MPI_Sendrecv(own, bytes, MPI_BYTE, partner, tag, other, bytes, MPI_BYTE, partner, tag,
                         comm->mpi, MPI_STATUS_IGNORE));
    const bool lower = rank < partner;
    combiners[type](operation, own, lower ? own : other, lower ? other : own, count);
  }
  return has_guest ? MPI_Send(own, bytes, MPI_BYTE, rank + core, tag, comm->mpi) : MPI_SUCCESS;
}

yoke_status yoke_comm_reduce(yoke_comm *comm, yoke_operation operation, yoke_type type,
                             void *values, int64_t count) {
  if (!yoke_is_operation(operation) || !yoke_is_type(type) || count < 0)
    return yoke_fail(&comm->session->error, YOKE_FAILED,
                     "cannot reduce %lld values of type %d with operation %d", (long long)count,
                     type, operation);
  if (comm->size == 1) return YOKE_OK;

  const size_t bytes = count * yoke_type_size(type);
  const double start = yoke_comm_now(comm);
  int code = MPI_SUCCESS;
  for (size_t done = 0; done < bytes && code == MPI_SUCCESS; done += YOKE_SCRATCH_BYTES) {
    const int piece = bytes - done < YOKE_SCRATCH_BYTES ? (int)(bytes - done) : YOKE_SCRATCH_BYTES;
    code = reduce_piece(comm, operation, type, (char *)values + done, piece);
  }
  return yoke_comm_waited(comm, start, bytes, code);
}
