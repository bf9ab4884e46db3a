add_subdirectory(spec)
add_subdirectory(driver)
