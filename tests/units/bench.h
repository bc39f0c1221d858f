#pragma once

#include <BulletDynamics/Dynamics/btRigidBody.h>
#include <dali-dynamics/internal/bullet/narrowphase.h>
#include <dali-dynamics/internal/solver/solver.h>

#include <deque>
#include <map>

#include "parts.h"

namespace DaliDynamics::Internal {

/// The solver's parts, with no world around them. Lengths are in px, and gravity in px/s².
struct Bench : Surfaces {
  static constexpr float STEP = 1.0F / 60;

  explicit Bench(bool planar, bool wideVectors = true)
      : settings{.gravity = {}, .unit = 1, .planar = planar, .wideVectors = wideVectors},
        point(MakeGeometry(DynamicsShape::NewSphere(1), planar)) {
    Add(point, {}, 0);  // the ground
  }

  Body& Add(const Geometry& geometry, const Pose& pose, float mass, const Velocity& velocity = {}) {
    Body& body = motions->Add();
    body.geometry = &geometry;
    body.object = &objects.emplace_back(0, nullptr, nullptr);
    body.serial = static_cast<std::uint32_t>(objects.size());
    body.settings.mass = mass;
    body.motion = GetMotion(body.settings);
    body.inverseMass = mass > 0 ? 1 / mass : 0;
    motions->Refresh(body);
    motions->Teleport(body, pose);
    if (mass > 0) {
      body.activity = Activity::AWAKE;
      motions->Wake(body);
      motions->SetVelocity(motions->SlotOf(body.index), velocity);
    }
    return body;
  }

  Motions::FollowUps Predict() {
    Motions::FollowUps followUps;
    motions->Predict(FIRST_SLOT, motions->GetEndSlot(), followUps);
    return followUps;
  }

  Manifolds FindContacts(const Body& a, const Body& b) {
    Manifold scratch;
    Manifolds found;
    FindManifolds(motions->GetExpectedPath(a), motions->GetExpectedPath(b), scratch, found);
    return found;
  }

  Manifolds Read(const Body& a, const Body& b) {
    Manifolds manifolds;
    graph->Read(ContactsOf(a, b), manifolds);
    return manifolds;
  }

  ContactIndex& ContactsOf(const Body& a, const Body& b) {
    return contacts.try_emplace({a.index, b.index}, ContactIndex::NONE).first->second;
  }

  /// Gives the two the contacts that the scalar routines find.
  void Collide(const Body& a, const Body& b) {
    Manifolds found = FindContacts(a, b);
    const Manifolds old = Read(a, b);
    for (const Manifold& each : old) {
      InheritForces(each, AsSpan(found));
    }
    for (const Body* body : {&a, &b}) {
      motions->Of(body->index).links += body->IsDynamic() ? int{old.empty()} - int{found.empty()} : 0;
    }
    graph->Assign(ContactsOf(a, b), {a, b, PairIndex{0}, friction, elasticity}, AsSpan(found), {});
    if (!found.empty()) {
      islands.Join(a.index, b.index);
    }
  }

  /// Every two bodies that are near get a contact, but for the ground. Gives those that would leave all bounds.
  std::vector<BodyIndex> Step(int count = 1) {
    Motions::FollowUps followUps;
    for (; count > 0; --count) {
      Predict();
      for (const Body& a : motions->GetBodies()) {
        for (const Body& b : motions->GetBodies()) {
          if (a.index != GROUND_INDEX && a.index < b.index && (a.IsDynamic() || b.IsDynamic())) {
            Collide(a, b);
          }
        }
      }
      islands.Gather(1, [](const Body& /*body*/) {});
      std::vector<Slot> changed;
      solver->ChooseTiers(changed);
      for (const auto& [ends, first] : contacts) {
        graph->MoveToTier(first, islands.Of(ends.first, ends.second).tier);
      }
      graph->Validate();
      Solver::Outcome outcome;
      solver->Solve({*this}, outcome);
      motions->Advance(FIRST_SLOT, motions->GetEndSlot(), followUps);
    }
    return followUps.failed;
  }

  Slide GetSlide(PairIndex /*pair*/, bool /*grips*/) const override { return {}; }

  WorldSettings settings;
  const Geometry point;
  float friction = 0;
  float elasticity = 0;
  Workers workers;
  std::deque<btRigidBody> objects;
  std::unique_ptr<Motions> motions = Motions::New(settings);
  std::unique_ptr<ContactGraph> graph = ContactGraph::New(settings, *motions, workers);
  Islands islands{*motions};
  JointPlan joints{*motions};
  std::unique_ptr<Solver> solver = Solver::New({settings, workers, *motions, *graph, islands, joints});
  std::map<std::pair<BodyIndex, BodyIndex>, ContactIndex> contacts;
};

}  // namespace DaliDynamics::Internal
