/* Makes the planes of an ending's squares with the tensor cores' own loads. */
#ifndef GROVE_QUEENS_LATTICE_SLICED_SQUARES_CUH
#define GROVE_QUEENS_LATTICE_SLICED_SQUARES_CUH

#include "problems/queens/lattice/sliced/planes.cuh"

namespace {

#if GROVE_HAS_BIT_MATRIX

/* An offset takes one register, where a pointer could take two. */
GROVE_DEVICE uint32_t shared_offset(const void *place) {
    return static_cast<uint32_t>(static_cast<const char *>(place) -
                                 static_cast<const char *>(grove_shared_memory()));
}

GROVE_DEVICE const char *shared_place(uint32_t offset) {
    return static_cast<const char *>(grove_shared_memory()) + offset;
}

/* Reads the planes of a strip's squares from its diagonals, two free columns at a time. Lane 4r + t
 * gets word t of later row r, which is how a product wants them. */
class Squares {
  public:
    /* Lane i gives free column i, and later row i modulo 8. */
    GROVE_DEVICE Squares(const Diagonals &diagonals, grove_sliced_row row, uint32_t lane_column)
        : planes(shared_offset(grove_lane() & GROVE_SLICED_LATER_ROWS
                                   ? &diagonals.planes[1][row.difference]
                                   : &diagonals.planes[0][row.sum])),
          closed(shared_offset(&diagonals.closed)), allowed(row.allowed),
          two_columns(lane_column | grove_shuffle_xor(lane_column, 1) << TEAM) {
    }

    /* Warp: where this lane points for free columns `first` and `first` + 1. */
    GROVE_DEVICE uint32_t place_of(uint32_t first) const {
        const uint32_t column = grove_shuffle(two_columns, first) >> (grove_lane() & TEAM) & 15;
        return allowed >> column & 1 ? planes + column * uint32_t{sizeof(StripPlane)} : closed;
    }

    /* Warp. Beyond the last free column there is rubbish. */
    static GROVE_DEVICE void read(uint32_t place, uint32_t real, uint32_t open[2]) {
        uint32_t attacked[4];
        grove_load_matrices<4>(attacked, shared_place(place));
        open[0] = real & ~(attacked[0] | attacked[1]);
        open[1] = real & ~(attacked[2] | attacked[3]);
    }

    static GROVE_DEVICE uint32_t real_items(uint32_t size) {
        return real_bits(size, grove_lane() % STRIP_WORDS * WORD_ITEMS);
    }

  private:
    uint32_t planes, closed, allowed;
    uint32_t two_columns; /* this lane's and its neighbour's, in the halves of a word */
};

#else

/* Only the device code knows what it was compiled for. The host plans the tile again. */
GROVE_DEVICE void report_no_bit_matrix(grove_sliced_outcome *outcome) {
    if (grove_block() == 0 && grove_thread() == 0)
        grove_atomic_or(&outcome->faults, uint32_t{GROVE_SLICED_NO_BIT_MATRIX});
}

#endif

} // namespace

#endif
