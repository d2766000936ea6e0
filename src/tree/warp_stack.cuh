/* A warp's stack in shared memory. Frames are cut into chunks of 16 bytes, and then of 8 and 4.
 * Each chunk has a plane of its own, so that lanes with neighbouring frames meet in no bank. */
#ifndef GROVE_TREE_WARP_STACK_CUH
#define GROVE_TREE_WARP_STACK_CUH

#include "gpu/kernel.h"

#include "tree/launch.h"

template <size_t Bytes>
struct alignas(Bytes) grove_chunk {
    uint32_t words[Bytes / sizeof(uint32_t)];
};

/* A node as it lies in device memory. */
template <typename Node>
struct grove_frame {
    uint32_t words[(sizeof(Node) + 3) / 4];

    GROVE_DEVICE static grove_frame of(const Node &node) {
        grove_frame frame = {};
        __builtin_memcpy(frame.words, &node, sizeof node);
        return frame;
    }

    GROVE_DEVICE Node node() const {
        Node made;
        __builtin_memcpy(&made, words, sizeof made);
        return made;
    }

    GROVE_DEVICE static grove_frame at(const unsigned char *frames, size_t index) {
        return reinterpret_cast<const grove_frame *>(frames)[index];
    }

    GROVE_DEVICE void put(unsigned char *frames, size_t index) const {
        reinterpret_cast<grove_frame *>(frames)[index] = *this;
    }
};

template <typename Node>
struct grove_warp_stack {
    using frame = grove_frame<Node>;

    uint32_t height;

    /* Moves the chunks from word `First` on, to the stack or from it. */
    template <bool Stores, size_t First = 0>
    GROVE_DEVICE static void move(uint32_t index, frame &moved) {
        constexpr size_t left = sizeof(frame) - First * sizeof(uint32_t);
        if constexpr (left > 0) {
            using chunk = grove_chunk<(left >= 16 ? 16 : left >= 8 ? 8 : 4)>;
            uint32_t *const plane = static_cast<uint32_t *>(grove_shared_memory()) +
                                    First * grove_tree_warp_frames(sizeof(Node), GROVE_LANES);
            chunk &place = reinterpret_cast<chunk *>(plane)[index];
            chunk held;
            if constexpr (Stores) {
                __builtin_memcpy(&held, moved.words + First, sizeof held);
                place = held;
            } else {
                held = place;
                __builtin_memcpy(moved.words + First, &held, sizeof held);
            }
            move<Stores, First + sizeof(chunk) / sizeof(uint32_t)>(index, moved);
        }
    }

    GROVE_DEVICE static frame load(uint32_t index) {
        frame loaded;
        move<false>(index, loaded);
        return loaded;
    }

    GROVE_DEVICE static void store(uint32_t index, frame stored) {
        move<true>(index, stored);
    }

    /* A warp call. */
    GROVE_DEVICE void push(const Node &node, bool wanted) {
        const grove_lane_mask pushers = grove_ballot(wanted);
        if (wanted)
            store(height + grove_count_lanes_below(pushers), frame::of(node));
        height += grove_count_lanes(pushers);
    }
};

#endif
