#pragma once

#include <dali-dynamics/public-api/stage.h>

#include <QtGlobal>

QT_FORWARD_DECLARE_CLASS(QQuickItem)

/// Gives Qt Quick items physics, as the QML module DaliDynamics.
namespace DaliDynamics::Quick {

/// Lets this program's QML `import DaliDynamics` with no import path. Call it before loading any.
DALI_DYNAMICS_API void RegisterModule();

/// The stage of a World, or of the nearest World above an item; empty if there is none. Its coordinates are the
/// World's. The World updates it, and sets its size.
DALI_DYNAMICS_API Stage GetStage(const QQuickItem* item);
/// The actor of an item's Body or Character; empty if it has neither. Leave its size, its scale and its parent to the
/// item.
DALI_DYNAMICS_API Actor GetActor(const QQuickItem* item);
/// The item that an actor stands for; null if there is none.
DALI_DYNAMICS_API QQuickItem* GetItem(const Actor& actor);

}  // namespace DaliDynamics::Quick
