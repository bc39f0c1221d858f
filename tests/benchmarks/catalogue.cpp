#include "scenes/scenes.h"

namespace Benchmarks {

std::vector<Benchmark> Catalogue() {
  return {
      Pile3d(),        Pile2d(),
      Small2d(),       Big2d(),
      Big3d(),         Pyramid(),
      Idle1k(),        Idle(),
      Idle100k(),      Filtered(),
      FilteredMixed(), Churn(),
      ChurnOldest(),   Teardown(),
      Interface(),     InterfaceWithChains(),
      Walkers(),       WalkersInAWideWorld(),
      Snapshots(),     FewCards(),
      ManyCards(),     LargePyramid(),
      Drum(),          Sensors(),
      Polygons(),      Compounds(),
      Net(),           Chains(),
      RayCasts(),      BoxQueries(),
      RecordedCards(), Making(),
  };
}

}  // namespace Benchmarks
