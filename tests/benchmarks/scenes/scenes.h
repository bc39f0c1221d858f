#pragma once

#include "../benchmark.h"

namespace Benchmarks {

// piles.cpp: the solver and the contacts
Benchmark Pile3d();
Benchmark Pile2d();
Benchmark Small2d();
Benchmark Big2d();
Benchmark Big3d();
Benchmark Pyramid();

// shelves.cpp: sleepers, and bodies that come and go
Benchmark Idle1k();
Benchmark Idle();
Benchmark Idle100k();
Benchmark Churn();
Benchmark ChurnOldest();
Benchmark Teardown();

// filtered.cpp: the pair search
Benchmark Filtered();
Benchmark FilteredMixed();

// walkers.cpp: characters
Benchmark Walkers();
Benchmark WalkersInAWideWorld();

// interface.cpp: what applications do
Benchmark Interface();
Benchmark InterfaceWithChains();

// snapshots.cpp
Benchmark Snapshots();

}  // namespace Benchmarks
