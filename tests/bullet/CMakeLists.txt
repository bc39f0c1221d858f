add_subject_tests(DaliDynamics::Bullet)
