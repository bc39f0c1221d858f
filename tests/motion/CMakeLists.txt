# Stock Bullet is the reference in stock-bullet-test.cpp.
find_package(Bullet REQUIRED MODULE)
add_subject_tests(${BULLET_LIBRARIES})
target_include_directories(motion-tests SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
add_stock_tests()
