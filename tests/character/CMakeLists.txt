add_subject_tests()
add_stock_tests(-*Soft*)
