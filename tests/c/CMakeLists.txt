# These tests instrument the library, so they have build directories of their own.
include(CheckSourceCompiles)
set(SANITIZERS -fsanitize=address,undefined -fno-sanitize-recover=all)
block()
  set(CMAKE_REQUIRED_LINK_OPTIONS ${SANITIZERS})
  check_source_compiles(C "int main() {}" HAS_SANITIZERS)
endblock()
if(NOT HAS_SANITIZERS)
  unset(HAS_SANITIZERS CACHE)
  if(NOT "$ENV{CI}" STREQUAL "")
    message(FATAL_ERROR "CI requires ASan and UBSan, which ${CMAKE_C_COMPILER} cannot link.")
  endif()
  message(WARNING "Testing without ASan and UBSan, which ${CMAKE_C_COMPILER} cannot link.")
  set(SANITIZERS "")
endif()

target_compile_options(waystar PUBLIC -O1 -g -fno-omit-frame-pointer ${SANITIZERS})
target_link_options(waystar PUBLIC ${SANITIZERS})
target_compile_definitions(waystar PUBLIC WS_ASSERTIONS PRIVATE realloc=fallible_realloc)
# The tests may call the validators, which the private headers declare.
target_include_directories(waystar INTERFACE ${PROJECT_SOURCE_DIR}/src)

add_library(waystar_scripts OBJECT script.c saved_bytes.c grid_model.c grid_edits.c grid_queries.c
            world_model.c world_queries.c graph_script.c)
target_link_libraries(waystar_scripts PUBLIC waystar)

add_executable(waystar_tests main.c)
target_link_libraries(waystar_tests PRIVATE waystar_scripts)
add_test(NAME random COMMAND waystar_tests random 2100)
add_test(NAME allocations COMMAND waystar_tests allocations 140)
add_test(NAME determinism COMMAND waystar_tests determinism 280)

option(WAYSTAR_FUZZ "Build waystar_fuzz, which needs clang's libFuzzer" OFF)
if(WAYSTAR_FUZZ)
  # Scripts hold no magic numbers for traced comparisons to find, and tracing them is slow.
  target_compile_options(waystar PRIVATE -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
  add_executable(waystar_fuzz fuzz.c)
  target_link_options(waystar_fuzz PRIVATE -fsanitize=fuzzer)
else()
  # Compiled without linking, so that an API change that breaks it fails the tests.
  add_library(waystar_fuzz OBJECT fuzz.c)
endif()
target_link_libraries(waystar_fuzz PRIVATE waystar_scripts)
