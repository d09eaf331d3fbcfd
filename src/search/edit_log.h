/* The cells or nodes that recent edits changed, from which paused searches and caches are repaired.
 * A space keeps no log until one of them asks for it. */
#ifndef WS_SEARCH_EDIT_LOG_H
#define WS_SEARCH_EDIT_LOG_H

#include "base/block_visitor.h"

typedef struct EditLog {
  /* A ring of id << 1, plus 1 if a cost fell or an edge appeared. nullptr until it is enabled. */
  uint32_t *entries;
  uint32_t capacity;    /* a power of two */
  uint64_t count;       /* of all entries so far */
  uint64_t first_valid; /* no earlier position can be replayed */
} EditLog;

/* Enables `log`, or enlarges it for a graph that has grown. */
[[nodiscard]] bool edit_log_reserve(EditLog *log, uint32_t id_count, uint32_t version);

/* Whether `log` still has every entry from `position` on. */
ALWAYS_INLINE bool edit_log_can_replay(const EditLog *log, uint64_t position) {
  return log->entries && position >= log->first_valid && log->count - position <= log->capacity;
}

ALWAYS_INLINE uint32_t edit_log_get_entry(const EditLog *log, uint64_t position) {
  return log->entries[position & (log->capacity - 1)];
}

ALWAYS_INLINE void edit_log_record(EditLog *log, uint32_t id, bool is_decrease) {
  if (log->entries) log->entries[log->count++ & (log->capacity - 1)] = id << 1 | is_decrease;
}

/* For an edit that is too large to list. */
ALWAYS_INLINE void edit_log_record_bulk_edit(EditLog *log) { log->first_valid = ++log->count; }

#endif
