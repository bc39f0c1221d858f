add_subject_tests()
