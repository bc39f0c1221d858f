#pragma once

#include <dali-dynamics/public-api/stage.h>

#include <QtGlobal>

QT_FORWARD_DECLARE_CLASS(QQuickItem)

/// Gives Qt Quick items physics, as the QML module DaliDynamics.
namespace DaliDynamics::Quick {

/// Lets this program's QML `import DaliDynamics` with no import path. Call it before loading any QML.
DALI_DYNAMICS_API void RegisterModule();

/// The stage of a World, or of the nearest World above an item; empty if there is none. Stage space is the World item's
/// coordinates. The World calls its Update() and sets its size.
DALI_DYNAMICS_API Stage GetStage(const QQuickItem* item);
/// The actor of an item's Body or Character; empty if it has neither. Do not set its size, scale or parent: the item
/// controls those.
DALI_DYNAMICS_API Actor GetActor(const QQuickItem* item);
/// The item that an actor stands for; null if there is none.
DALI_DYNAMICS_API QQuickItem* GetItem(const Actor& actor);

}  // namespace DaliDynamics::Quick
