/* Finds a high index that passes a test, by exponential search followed by bisection. If a test
 * takes time in proportion to its distance n from the first index, all take O(n log n). */
#ifndef WS_BASE_BISECTION_H
#define WS_BASE_BISECTION_H

#include "base/compiler.h"

typedef struct Bisection {
  uint32_t valid_index,
      invalid_index; /* the highest that has passed, and the lowest that has not */
  uint32_t last_index, stride;
  uint32_t index; /* the one to test */
} Bisection;

/* `first_index` counts as having passed. */
ALWAYS_INLINE Bisection bisection_begin(uint32_t first_index, uint32_t last_index) {
  return (Bisection){first_index, last_index + 1, last_index, 1, first_index};
}

/* Sets `index`, or returns false once valid_index is the result. */
ALWAYS_INLINE bool bisection_advance(Bisection *bisection) {
  bisection->index = bisection->invalid_index > bisection->last_index
                         ? MIN(bisection->valid_index + bisection->stride, bisection->last_index)
                         : (bisection->valid_index + bisection->invalid_index) / 2;
  bisection->stride *= 2;
  return bisection->valid_index + 1 < bisection->invalid_index;
}

/* Returns `has_passed`. */
ALWAYS_INLINE bool bisection_record(Bisection *bisection, bool has_passed) {
  if (has_passed)
    bisection->valid_index = bisection->index;
  else
    bisection->invalid_index = bisection->index;
  return has_passed;
}

#endif
