// Bounds the WebAssembly memory that unreachable objects hold.
//
// Finalizers never run inside a synchronous loop, and the collector cannot see into the memory. So
// objects that have been idle for long are saved to the JavaScript heap, where they are collected
// like any other value, and are restored on their next use.
import type { Exports } from './abi.generated.js';
import { compile, decode, type EncodedModule } from './compile.js';
import { type CompressedBytes, compressBytes, decompressBytes } from './compression.js';
import { WasmInstance } from './instance.js';

const MB = 2 ** 20;
/** For objects that may be garbage. The bytes that were restored are in use, and are not charged. */
const BUDGET_BYTES = 24 * MB;
/** For all objects but the one in use, which needs the rest of the 2 GB for its searches. */
const MAX_RESIDENT_BYTES = 1024 * MB;
/** A new object of known size below this is quicker to evict than to finalize. */
const MIN_FINALIZED_BYTES = 4096;
/**
 * Objects that may be garbage are compressed, because JavaScriptCore lets 256 MB be allocated
 * between collections. Smaller ones gain little.
 */
const MIN_COMPRESSED_BYTES = 4096;
/** Compressing a larger object stalls a frame, so those are saved uncompressed up to a total. */
const LARGE_OBJECT_BYTES = 8 * MB;
const MAX_UNCOMPRESSED_BYTES = 48 * MB;
/** A memory cannot shrink, so one that is larger than its objects can explain is replaced. */
const MIN_REPLACED_BYTES = 64 * MB;
/** What an object's searches may need, as a multiple of its own size; the most is for `turnCost`. */
const WORKING_MEMORY_FACTOR = 48;

/**
 * In frames of ws_probe_stack. The first covers any call into the core. The second also covers the
 * 40 KB that V8 needs to compile a function on its first call.
 */
const CALL_FRAME_COUNT = 2;
const BOOKKEEPING_FRAME_COUNT = 16;

/** The core's functions for one type of object. */
export interface ObjectType {
  /** What each byte counts against the budget. It is more for what is usually abandoned. */
  readonly weight: number;
  measure(core: Exports, pointer: number): number;
  /** Comes before `measure` and `save`. */
  compact?(core: Exports, pointer: number): void;
  save(core: Exports, pointer: number): void;
  restore(core: Exports, context: number): number;
  destroy(core: Exports, pointer: number): void;
  /** Makes the object consistent after a call was terminated. False if it must be discarded. */
  repair(instance: WasmInstance, pointer: number): boolean;
}

/** Where an object is: in the instance, saved outside it, or neither. It must not hold its owner. */
export class CacheEntry {
  readonly type: ObjectType;
  pointer = 0;
  saved: Uint8Array | CompressedBytes | undefined;
  /** For a search, the entry of the grid or graph that it works on. */
  space: CacheEntry | undefined;
  /** While above 0, the core or a caller is using `pointer`, and the object cannot move. */
  lockCount = 0;
  /** How many times it has been given an address. */
  loadCount = 0;
  byteCount = 0;
  /** Its size when it was last restored. Only growth beyond that counts against the budget. */
  exemptBytes = 0;
  hasFinalizer = false;
  isMeasured = true;
  /** The value of `allocatedBytes` when it was last used. */
  lastUse = 0;
  older: CacheEntry | undefined;
  newer: CacheEntry | undefined;

  constructor(type: ObjectType) {
    this.type = type;
  }
}

/** The length of `saved` if it is uncompressed and above LARGE_OBJECT_BYTES, or else 0. */
const getUncompressedBytes = (saved: CacheEntry['saved']): number =>
  saved && 'length' in saved && saved.length > LARGE_OBJECT_BYTES ? saved.length : 0;

/** The objects in the instance, from least to most recently used. */
export class ObjectCache {
  instance: WasmInstance;
  #oldest: CacheEntry | undefined;
  #newest: CacheEntry | undefined;
  #residentBytes = 0;
  #chargedBytes = 0;
  /** The growth of all objects so far, which serves as a clock. */
  #allocatedBytes = 0;
  /** The large objects that were saved uncompressed, and neither restored nor disposed of since. */
  #uncompressedBytes = 0;
  #isAwaitingCollection = false;
  readonly #finalizers = new FinalizationRegistry<CacheEntry | undefined>((entry) => {
    if (entry) this.remove(entry);
    else this.#isAwaitingCollection = false;
    if (!entry || entry.byteCount > MB) this.#replaceOversizedInstance();
  });

  /** Stays resident while another object is made resident. Unlike a lock, it forbids no edit, so a
   * terminated call may leave it set. */
  pinnedEntry: CacheEntry | undefined;

  constructor(module: WebAssembly.Module) {
    this.instance = new WasmInstance(module);
  }

  /** Moves every object to an instance of `module`. False if one is locked. */
  replaceModule(module: WebAssembly.Module): boolean {
    if (this.instance.busyObject) this.#recover();
    return this.#replaceInstance(module);
  }

  /**
   * Makes `entry` resident for the next call into the core, and gives its address. It throws any
   * stack overflow that the call would run into, while nothing is half done.
   */
  use(entry: CacheEntry, owner: object): number {
    this.instance.core.ws_probe_stack(CALL_FRAME_COUNT);
    if (entry !== this.#newest || entry.isMeasured || this.instance.busyObject) {
      this.#activate(entry, owner);
    }
    return entry.pointer;
  }

  #activate(entry: CacheEntry, owner: object): void {
    if (this.instance.busyObject) this.#recover();
    if (entry.saved) {
      const saved =
        'tags' in entry.saved ? new Uint8Array(decompressBytes(entry.saved)) : entry.saved;
      entry.exemptBytes = saved.length;
      this.add(entry, owner, saved.length, (instance) =>
        instance.copyIn(saved, (context) => entry.type.restore(instance.core, context)),
      );
      this.#setSaved(entry);
    } else if (entry.pointer) {
      this.#moveToNewest(entry);
      if (this.instance.hasGrown) this.#evictIdle(0, entry);
      entry.isMeasured = false;
    }
  }

  /** Makes a new object of about `byteCount` bytes. `create` gives its address, or 0 on failure. */
  add(
    entry: CacheEntry,
    owner: object,
    byteCount: number,
    create: (instance: WasmInstance) => number,
  ): void {
    if (this.instance.busyObject) this.#recover();
    const { instance } = this;
    this.#evictIdle(byteCount);
    let pointer = create(instance);
    if (pointer === 0 && this.evictAll()) pointer = create(instance);
    entry.pointer = instance.checkPointer(pointer);
    entry.loadCount++;
    entry.byteCount = 0;
    entry.isMeasured = false;
    this.#moveToNewest(entry);
    this.#resize(entry, byteCount);
    entry.hasFinalizer =
      entry.exemptBytes > 0 || !(byteCount > 0 && byteCount < MIN_FINALIZED_BYTES);
    if (entry.hasFinalizer) this.#finalizers.register(owner, entry, entry);
  }

  /** Throws now if JavaScript that has never run could overflow the stack. */
  probeStackDeeply(): void {
    this.instance.core.ws_probe_stack(BOOKKEEPING_FRAME_COUNT);
  }

  /** Frees the object, wherever it is. */
  remove(entry: CacheEntry): void {
    if (entry.pointer) {
      this.probeStackDeeply();
      entry.type.destroy(this.instance.core, entry.pointer);
      this.#forget(entry);
    }
    this.#setSaved(entry);
  }

  #setSaved(entry: CacheEntry, saved?: CacheEntry['saved']): void {
    this.#uncompressedBytes += getUncompressedBytes(saved) - getUncompressedBytes(entry.saved);
    entry.saved = saved;
  }

  /** Saves every object that is not locked, apart from `kept`. False if there was none. */
  evictAll(kept?: CacheEntry): boolean {
    this.instance.leaveCore();
    this.probeStackDeeply();
    const bytesBefore = this.#residentBytes;
    for (let entry = this.#oldest; entry;) {
      const { newer } = entry;
      if (this.#isMovable(entry) && entry !== kept) this.#evict(entry);
      entry = newer;
    }
    return this.#residentBytes < bytesBefore;
  }

  #unlink(entry: CacheEntry): void {
    const { older, newer } = entry;
    if (older) older.newer = newer;
    else if (entry === this.#oldest) this.#oldest = newer;
    if (newer) newer.older = older;
    else if (entry === this.#newest) this.#newest = older;
    entry.older = entry.newer = undefined;
  }

  #moveToNewest(entry: CacheEntry): void {
    this.#unlink(entry);
    entry.lastUse = this.#allocatedBytes;
    entry.older = this.#newest;
    if (this.#newest) this.#newest.newer = entry;
    else this.#oldest = entry;
    this.#newest = entry;
  }

  #resize(entry: CacheEntry, byteCount: number): void {
    const { exemptBytes } = entry;
    const chargedGrowth = Math.max(byteCount, exemptBytes) - Math.max(entry.byteCount, exemptBytes);
    this.#chargedBytes += chargedGrowth * entry.type.weight;
    this.#residentBytes += byteCount - entry.byteCount;
    entry.byteCount = byteCount;
  }

  #forget(entry: CacheEntry): void {
    const { byteCount } = entry;
    this.#resize(entry, 0);
    this.#unlink(entry);
    if (entry.hasFinalizer) this.#finalizers.unregister(entry);
    entry.pointer = 0;
    entry.byteCount = byteCount;
    // Waiting for a collection keeps discarded memories, which Node does not count, from piling up.
    if (!this.#isAwaitingCollection && this.instance.u8.length > MIN_REPLACED_BYTES) {
      this.#isAwaitingCollection = true;
      this.#finalizers.register({}, undefined);
    }
  }

  #evict(entry: CacheEntry): void {
    const { instance } = this;
    const { type, pointer } = entry;
    type.compact?.(instance.core, pointer);
    const byteCount = 4 * Math.ceil(type.measure(instance.core, pointer) / 4);
    const bytes = instance.copyOut(byteCount, () => type.save(instance.core, pointer));
    const shouldCompress =
      entry.exemptBytes < byteCount / 2 &&
      byteCount >= MIN_COMPRESSED_BYTES &&
      (byteCount <= LARGE_OBJECT_BYTES || this.#uncompressedBytes > MAX_UNCOMPRESSED_BYTES);
    const saved = shouldCompress ? compressBytes(bytes.buffer) : bytes;
    this.remove(entry);
    this.#setSaved(entry, saved);
  }

  /** The objects used since the last time are the newest, and may have changed size. */
  #measureUsed(): void {
    for (let entry = this.#newest; entry && !entry.isMeasured; entry = entry.older) {
      const byteCount = entry.type.measure(this.instance.core, entry.pointer);
      this.#allocatedBytes += Math.max(byteCount - entry.byteCount, 0) * entry.type.weight;
      this.#resize(entry, byteCount);
      entry.isMeasured = true;
    }
  }

  #evictIdle(addedBytes: number, kept?: CacheEntry): void {
    this.probeStackDeeply();
    this.instance.hasGrown = false;
    if (kept) kept.isMeasured = false;
    this.#measureUsed();
    this.#allocatedBytes += addedBytes;
    for (let entry = this.#oldest; entry;) {
      const { newer } = entry;
      const isFull = this.#residentBytes + addedBytes > MAX_RESIDENT_BYTES;
      const age = this.#allocatedBytes - entry.lastUse;
      if (!isFull && (this.#chargedBytes + addedBytes <= BUDGET_BYTES || age <= BUDGET_BYTES))
        break;
      // Saving a large object takes long, so it stays until as much again has been allocated.
      if (this.#isMovable(entry) && entry !== kept && (isFull || age >= entry.byteCount * 0.9))
        this.#evict(entry);
      entry = newer;
    }
  }

  #isMovable(entry: CacheEntry): boolean {
    return !entry.lockCount && entry !== this.pinnedEntry;
  }

  #replaceInstance(module = this.instance.module): boolean {
    this.pinnedEntry = undefined;
    for (let entry = this.#oldest; entry; entry = entry.newer) if (entry.lockCount) return false;
    const replacement = new WasmInstance(module);
    this.evictAll();
    this.instance = replacement;
    return true;
  }

  #replaceOversizedInstance(): void {
    const excessBytes = this.instance.u8.length - MIN_REPLACED_BYTES;
    if (excessBytes <= 0 || this.instance.busyObject) return;
    this.#measureUsed();
    let largestBytes = 0;
    for (let entry = this.#oldest; entry; entry = entry.newer) {
      largestBytes = Math.max(largestBytes, entry.byteCount);
    }
    if (excessBytes > 2 * this.#residentBytes + WORKING_MEMORY_FACTOR * largestBytes) {
      this.#replaceInstance();
    }
  }

  /** A call that was terminated has leaked its stack and working memory, so the instance goes too. */
  #recover(): void {
    const { busyObject } = this.instance;
    this.probeStackDeeply();
    this.instance.leaveCore();
    for (let entry = busyObject as CacheEntry | undefined; entry; entry = entry.space) {
      if (entry.pointer && !entry.type.repair(this.instance, entry.pointer)) this.#forget(entry);
    }
    this.#replaceInstance();
  }
}

const caches = new Map<EncodedModule, ObjectCache>();

/** The one cache of `module`. The first call compiles the module. */
export function getCache(module: EncodedModule): ObjectCache {
  let cache = caches.get(module);
  if (!cache) {
    cache = new ObjectCache(compile(decode(module)));
    caches.set(module, cache);
  }
  return cache;
}
