#include "search/edit_log.h"

enum { IDS_PER_LOG_ENTRY = 64, MIN_LOG_CAPACITY = 256 };

/* Positions start from a multiple of `version`, so that those in an earlier log of the space are
 * invalid. */
bool edit_log_reserve(EditLog *log, uint32_t id_count, uint32_t version) {
  uint32_t capacity = MIN_LOG_CAPACITY;
  while (capacity < id_count / IDS_PER_LOG_ENTRY) capacity *= 2;
  if (capacity <= log->capacity) return true;
  uint32_t *entries = ws_resize(log->entries, capacity, sizeof *entries);
  uint64_t position = (version + 1ULL) << 32;
  if (entries) *log = (EditLog){entries, capacity, position, position};
  return entries;
}
