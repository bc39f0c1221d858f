#include <dali-dynamics/qt/module.h>

namespace DaliDynamics::Quick {

// The types register themselves as the library loads. A call to this is what makes the linker keep the library.
void RegisterModule() {}

}  // namespace DaliDynamics::Quick
