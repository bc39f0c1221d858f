#include <dali-dynamics/internal/common/dispose.h>

namespace DaliDynamics::Internal {
namespace {

constexpr int DEEPEST_DISPOSAL = 16;  // a level takes a few kilobytes of stack without optimisation

thread_local Disposal* innermostDisposal = nullptr;

}  // namespace

Disposal::Disposal()
    : mOuter(std::exchange(innermostDisposal, this)),
      mOutermost(mOuter != nullptr ? mOuter->mOutermost : this),
      mDepth(mOuter != nullptr ? mOuter->mDepth + 1 : 0) {}

Disposal::~Disposal() {
  while (mWaste) {
    const std::unique_ptr<Waste> first = std::move(mWaste);
    mWaste = std::move(first->next);
  }
  innermostDisposal = mOuter;
}

bool Disposal::IsTooDeep() const { return mDepth >= DEEPEST_DISPOSAL; }

void Disposal::PutOff(std::unique_ptr<Waste> waste) {
  waste->next = std::move(mOutermost->mWaste);
  mOutermost->mWaste = std::move(waste);
}

}  // namespace DaliDynamics::Internal
