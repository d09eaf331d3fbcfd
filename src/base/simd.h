/* 128-bit vectors. A comparison sets every bit of the lanes where it holds, so subtracting a
 * comparison counts those lanes. */
#ifndef WS_BASE_SIMD_H
#define WS_BASE_SIMD_H

#include "base/compiler.h"

enum { INT32X4_LANES = 4 };

typedef int32_t Int32x4 __attribute__((vector_size(16), aligned(4), may_alias));
typedef uint64_t Uint64x2 __attribute__((vector_size(16)));
typedef float Float32x4 __attribute__((vector_size(16), aligned(4), may_alias));
typedef double Float64x2 __attribute__((vector_size(16), aligned(8), may_alias));

#define INT32X4_SELECT(mask, if_set, if_clear) (((mask) & (if_set)) | (~(mask) & (if_clear)))
#define INT32X4_MIN(a, b) INT32X4_SELECT((a) < (b), a, b)
#define INT32X4_MAX(a, b) INT32X4_SELECT((a) > (b), a, b)
#define INT32X4_SUM(lanes) ((lanes)[0] + (lanes)[1] + (lanes)[2] + (lanes)[3])

/* One bit for each lane of the comparison `mask`. */
ALWAYS_INLINE uint32_t int32x4_get_bitmask(Int32x4 mask) {
#ifdef __wasm_simd128__
  return __builtin_wasm_bitmask_i32x4(mask);
#else
  mask &= (Int32x4){1, 2, 4, 8};
  return (uint32_t)INT32X4_SUM(mask);
#endif
}

/* Each returns `a` in the lanes where `b` is NaN. */
#ifdef __wasm_simd128__
#define float32x4_max __builtin_wasm_pmax_f32x4
#define float64x2_min __builtin_wasm_pmin_f64x2
#define float64x2_max __builtin_wasm_pmax_f64x2
#else
ALWAYS_INLINE Float32x4 float32x4_max(Float32x4 a, Float32x4 b) {
  return (Float32x4)INT32X4_SELECT(b > a, (Int32x4)b, (Int32x4)a);
}
ALWAYS_INLINE Float64x2 float64x2_min(Float64x2 a, Float64x2 b) {
  return (Float64x2){MIN(b[0], a[0]), MIN(b[1], a[1])};
}
ALWAYS_INLINE Float64x2 float64x2_max(Float64x2 a, Float64x2 b) {
  return (Float64x2){MAX(b[0], a[0]), MAX(b[1], a[1])};
}
#endif

#endif
