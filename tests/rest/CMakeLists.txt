add_subject_tests(DaliDynamics::Bullet)
add_stock_tests(SteadyInput.*:*/SteadyInput.*:*/Rolling.*:*/SettleTime.*)
