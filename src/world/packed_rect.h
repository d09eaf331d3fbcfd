/* A rectangle of cells in four 16-bit lanes, so that one subtraction tests for an overlap. */
#ifndef WS_WORLD_PACKED_RECT_H
#define WS_WORLD_PACKED_RECT_H

#include "grid/model/grid.h"

typedef uint64_t PackedRect;
typedef LIST(PackedRect) PackedRectList;

/* `rect` may extend up to this far off the grid. */
constexpr int32_t PACKED_RECT_MARGIN = 8;

/* The right and the bottom are stored as their distance from this. */
constexpr int32_t PACKED_RECT_MIRROR = INT16_MAX - PACKED_RECT_MARGIN;

ALWAYS_INLINE PackedRect pack_rect(Rect rect) {
  return (uint64_t)(rect.left + PACKED_RECT_MARGIN) |
         (uint64_t)(rect.top + PACKED_RECT_MARGIN) << 16 |
         (uint64_t)(PACKED_RECT_MIRROR - rect.right) << 32 |
         (uint64_t)(PACKED_RECT_MIRROR - rect.bottom) << 48;
}

ALWAYS_INLINE Rect unpack_rect(PackedRect rect) {
  return (Rect){(uint16_t)rect - PACKED_RECT_MARGIN, (uint16_t)(rect >> 16) - PACKED_RECT_MARGIN,
                PACKED_RECT_MIRROR - (uint16_t)(rect >> 32),
                PACKED_RECT_MIRROR - (uint16_t)(rect >> 48)};
}

/* The first argument of do_rects_overlap. */
ALWAYS_INLINE uint64_t create_overlap_probe(Rect rect) {
  return pack_rect((Rect){rect.right - 1, rect.bottom - 1, rect.left + 1, rect.top + 1}) |
         0x8000800080008000;
}

ALWAYS_INLINE bool do_rects_overlap(uint64_t probe, PackedRect rect) {
  return !(~(probe - rect) & 0x8000800080008000);
}

#endif
