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
Benchmark LargePyramid();

// shaped-piles.cpp: piles of other things than balls and boxes
Benchmark Polygons();
Benchmark Compounds();
Benchmark Chains();

// cards.cpp: a window of cards and pills
Benchmark FewCards();
Benchmark ManyCards();
Benchmark RecordedCards();
Benchmark Making();

// drum.cpp: a kinematic body
Benchmark Drum();

// sensors.cpp
Benchmark Sensors();

// net.cpp: joints in loops
Benchmark Net();

// queries.cpp
Benchmark RayCasts();
Benchmark BoxQueries();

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
