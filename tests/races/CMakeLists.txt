# The program for scripts/races, which compiles all of it with ThreadSanitizer.
add_executable(backflow-races EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/backend/app/main.c glib_ordering.c)
target_link_libraries(backflow-races PRIVATE backend)
foreach(function g_mutex_lock g_mutex_unlock g_cond_wait g_cond_wait_until g_atomic_rc_box_release_full)
  target_link_options(backflow-races PRIVATE LINKER:--wrap=${function})
endforeach()
