add_subject_tests()
# It is the longest under the sanitizers, so it starts first.
set_tests_properties(soft PROPERTIES COST 900)
