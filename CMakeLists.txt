cmake_minimum_required(VERSION 4.4)
project(waystar C)

if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "waystar needs GCC 16 or later, not ${CMAKE_C_COMPILER_VERSION}.")
endif()

set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra)

file(GLOB_RECURSE WAYSTAR_SOURCES CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} src/*.c)

if(EMSCRIPTEN)
  # The package has a size limit, so only these files, which have hot loops, are compiled for speed.
  set(SPEED_SOURCES
      src/base/adjacency.c
      src/search/best_first.c
      src/search/node_store.c
      src/base/bucket_queue.c
      src/graph/graph_search.c
      src/grid/search/heuristic.c
      src/grid/search/neighbor_expansion.c
      src/grid/derived/flood_fill.c
      src/grid/derived/unit_steps.c
      src/grid/api/find_path.c
      src/grid/model/point_tree.c
      src/grid/search/jump_point_search.c
      src/grid/path/path_encoder.c
      src/grid/path/line_of_sight.c
      src/grid/index/subgoal_graph.c
      src/grid/search/delta_stepping.c
      src/index/hierarchy/arc_reader.c
      src/index/hierarchy/core.c
      src/index/hierarchy/potentials.c
      src/index/hierarchy/repair.c
      src/grid/index/index_lookup.c
      src/grid/search/known_path.c
      src/grid/search/line_tie_break.c
      src/index/hierarchy/upward_search.c
      src/index/hierarchy/query.c
      src/index/landmark_builder.c
      src/index/landmarks.c
      src/index/hierarchy/remaining_graph.c
      src/world/body.c
      src/world/cell_walk.c
      src/world/corner_landmarks.c
      src/world/corner_search.c
      src/world/departures.c
      src/world/span_validation.c
      src/world/visibility_scan.c)
  set(SIZE_SOURCES ${WAYSTAR_SOURCES})
  list(REMOVE_ITEM SIZE_SOURCES ${SPEED_SOURCES})
  # Naming both lists makes a missing file in SPEED_SOURCES an error.
  add_library(waystar OBJECT ${SPEED_SOURCES} ${SIZE_SOURCES})

  set(WASM_FLAGS -flto -msimd128 -mbulk-memory -mnontrapping-fptoint)
  target_compile_options(waystar PRIVATE ${WASM_FLAGS})
  # 2 GB keeps every pointer positive as a JavaScript int32.
  target_link_options(waystar INTERFACE ${WASM_FLAGS} --no-entry -fno-exceptions
                      -sSTANDALONE_WASM -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH
                      -sINITIAL_MEMORY=512KB -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=128KB)
  # scripts/build-wasm.js reads the function names, and removes them from a release.
  target_link_options(waystar INTERFACE --profiling-funcs)
  # Binaryen comes from npm, and is newer than the version that Emscripten expects.
  target_link_options(waystar INTERFACE -Wno-version-check)

  option(WAYSTAR_DEBUG_MODULES "Enable assertions, and keep function names" OFF)
  if(WAYSTAR_DEBUG_MODULES)
    # A failed assertion is a trap, so --traps-never-happen would remove the assertions.
    target_compile_definitions(waystar PRIVATE WS_ASSERTIONS)
    target_compile_options(waystar PRIVATE -O1)
    target_link_options(waystar INTERFACE -O1 -sASSERTIONS=0)
  else()
    target_compile_options(waystar PRIVATE -Os)
    set_source_files_properties(${SIZE_SOURCES} PROPERTIES COMPILE_OPTIONS "-Oz;-DWS_SMALL")
    # Binaryen would merge the hot loops into one function, which engines compile late and badly.
    target_link_options(waystar INTERFACE -Oz
                        -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=100,--traps-never-happen,-Oz)
  endif()

  # scripts/build-wasm.js sets WAYSTAR_MODULES and WAYSTAR_EXPORTS_<module>. Every module links the
  # same objects, and the linker keeps only the code that the module's exports reach.
  foreach(module IN LISTS WAYSTAR_MODULES)
    add_executable(${module})
    target_link_libraries(${module} PRIVATE waystar)
    target_link_options(${module} PRIVATE -sEXPORTED_FUNCTIONS=${WAYSTAR_EXPORTS_${module}})
    set_target_properties(${module} PROPERTIES SUFFIX .wasm
                          LINK_DEPENDS ${PROJECT_SOURCE_DIR}/node_modules/binaryen/package.json)
  endforeach()
else()
  add_library(waystar STATIC ${WAYSTAR_SOURCES})
  target_link_libraries(waystar PUBLIC m)
  target_compile_features(waystar PUBLIC c_std_23)
  install(TARGETS waystar ARCHIVE DESTINATION lib)
  install(DIRECTORY src/include/waystar DESTINATION include)

  option(WAYSTAR_TESTS "Build the C tests, and add their hooks and sanitizers to the library" OFF)
  if(WAYSTAR_TESTS)
    enable_testing()
    add_subdirectory(tests/c)
  endif()
endif()

target_include_directories(waystar PUBLIC src/include PRIVATE src)
# A fused multiply-add rounds differently, and every build must give the same paths.
target_compile_options(waystar PRIVATE -ffp-contract=off -fno-math-errno)
