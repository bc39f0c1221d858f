#pragma once

#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {

inline DynamicsWorldConfig SoftWorldConfig(bool planar) {
  DynamicsWorldConfig config = WorldConfig(planar);
  config.SetType(DynamicsWorldConfig::SOFT);
  return config;
}

inline DynamicsBodyConfig SoftConfig(float stiffness = 1) {
  DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetType(DynamicsBodyConfig::SOFT);
  config.SetStiffness(stiffness);
  return config;
}

/// A closed mesh whose seam and poles repeat their vertices, as modelling tools make them.
inline Mesh NewGlobe(float radius, std::uint32_t rings = 8) {
  const std::uint32_t around = 2 * rings;
  std::vector<Vector3> vertices;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t ring = 0; ring <= rings; ++ring) {
    for (std::uint32_t step = 0; step <= around; ++step) {
      const float down = PI * static_cast<float>(ring) / static_cast<float>(rings);
      const float turn = PI * static_cast<float>(step) / static_cast<float>(rings);
      vertices.push_back(Vector3(std::sin(down) * std::cos(turn), -std::cos(down), std::sin(down) * std::sin(turn)) *
                         radius);
      if (const std::uint32_t at = ring * (around + 1) + step; ring < rings && step < around) {
        indices.insert(indices.end(), {at, at + 1, at + around + 1, at + 1, at + around + 2, at + around + 1});
      }
    }
  }
  return Mesh::New(vertices, indices);
}

inline std::vector<Vector3> VerticesOf(const Actor& actor) { return Body(actor).GetSoftVertices(); }
inline float Bottom(const Actor& actor) { return std::ranges::max(VerticesOf(actor), {}, &Vector3::y).y; }
inline float Top(const Actor& actor) { return std::ranges::min(VerticesOf(actor), {}, &Vector3::y).y; }

struct SoftScene : TestScene {
  explicit SoftScene(bool inPlane = false) : SoftScene(SoftWorldConfig(inPlane)) {}
  explicit SoftScene(const DynamicsWorldConfig& config) : TestScene(config), planar(config.IsPlanar()) {}

  MeshActor Soft(const std::string& name, const Vector3& position, const Mesh& mesh,
                 const DynamicsBodyConfig& config = SoftConfig(), const Quaternion& orientation = {}) const {
    MeshActor actor = MeshActor::New(mesh);
    actor.SetName(name);
    actor.SetPosition(position);
    actor.SetOrientation(orientation);
    actor.EnableDynamics(config);
    stage.Add(actor);
    return actor;
  }
  /// 1 kg and 200 px square, with 11 vertices a side. It lies level, or in a planar world is a strip 20 px thick.
  MeshActor Sheet(const Vector3& position, const DynamicsBodyConfig& config = SoftConfig()) const {
    return planar ? Soft("sheet", position + Vector3(0, 10, 0), Mesh::NewPlane(200, 20, 11, 2), config)
                  : Soft("sheet", position, Mesh::NewPlane(200, 200, 11, 11), config, {Degree(90), Vector3::XAXIS});
  }
  /// A sheet whose top is at y = 0, held all round, or in a planar world by its ends.
  MeshActor Hammock(const DynamicsBodyConfig& config = SoftConfig()) const {
    MeshActor sheet = Sheet({}, config);
    const Actor post = Box("post", {0, -500, 0}, {10, 10, 10}, 0);
    const std::vector<Vector3> vertices = VerticesOf(sheet);
    for (unsigned index = 0; index < vertices.size(); ++index) {
      if (std::max(std::abs(vertices[index].x), std::abs(vertices[index].z)) > 99) {
        Body(sheet).AddAnchor(index, Body(post), false);
      }
    }
    return sheet;
  }
  /// 1 kg and 200 px square, upright, and held by its top corners, vertices 0 and 10, at y = 0.
  MeshActor Banner(const Actor& pole, const DynamicsBodyConfig& config = SoftConfig()) const {
    MeshActor banner = Soft("banner", {0, 100, 0}, Mesh::NewPlane(200, 200, 11, 11), config);
    Body(banner).AddAnchor(0, Body(pole), false);
    Body(banner).AddAnchor(10, Body(pole), false);
    return banner;
  }
  Actor Pole(float mass = 0) const { return Box("pole", {}, {220, 10, 10}, mass); }
  /// 1 kg and 80 px across, and it returns to its shape: a globe, or in a planar world a square.
  MeshActor Jelly(const std::string& name, const Vector3& position) const {
    const DynamicsBodyConfig config = SoftConfig(0.7F);
    config.SetShapeConservation(0.5F);
    MeshActor jelly = Soft(name, position, planar ? Mesh::NewPlane(80, 80, 5, 5) : NewGlobe(40), config);
    Body(jelly).ConserveShape(true);
    return jelly;
  }

  bool planar;
};

struct BothSoftWorlds : ::testing::TestWithParam<bool>, SoftScene {
  BothSoftWorlds() : SoftScene(GetParam()) {}
  using SoftScene::Run;  // GoogleTest has a private one
};

#define TEST_IN_BOTH_SOFT_WORLDS(Suite)                      \
  struct Suite : ::DaliDynamics::Testing::BothSoftWorlds {}; \
  INSTANTIATE_TEST_SUITE_P(, Suite, ::testing::Bool(), ::DaliDynamics::Testing::WorldName)

}  // namespace DaliDynamics::Testing
