#include "composer.h"

#include <dali-dynamics/public-api/dynamics-character.h>
#include <dali-dynamics/public-api/dynamics-world.h>
#include <dali-dynamics/public-api/mesh-actor.h>

#include "depth-order.h"
#include "label.h"
#include "outline.h"
#include "shading.h"

namespace DaliDynamics::Cairo {
namespace {

// An actor on the way down the tree.
struct Visit {
  Actor actor;
  Transform transform;  // to stage coordinates
  Vector4 backdrop;     // its colour over those of its ancestors
};

Vector4 Over(const Vector4& top, const Vector4& bottom) {
  return {std::lerp(bottom.r, top.r, top.a), std::lerp(bottom.g, top.g, top.a), std::lerp(bottom.b, top.b, top.a), 1};
}

float MeanScale(const Space& space) { return (space.x.Length() + space.y.Length()) / 2; }

class Composer {
 public:
  Composer(const Stage& stage, const Bounds& area, Style& style)
      : mWorld(stage.GetDynamicsWorld()), mArea(area), mStyle(style), mProjection(style.camera, stage.GetSize()) {
    const Camera& camera = style.camera;
    const bool headOn = camera.yaw == Degree(0) && camera.pitch == Degree(0) && camera.distance == 0;
    mFlat = headOn && (!mWorld || mWorld.GetConfig().IsPlanar());
  }

  void Add(const Visit& visit) {
    const Look& look = mStyle.looks.Get(visit.actor);
    const Space space = mProjection.GetView() * Space::Of(visit.transform);
    const MeshActor mesh = look.shape ? MeshActor() : MeshActor::DownCast(visit.actor);
    const DynamicsCharacter character = visit.actor.GetCharacter();
    const DynamicsBody body = character ? character.GetBody() : visit.actor.GetDynamicsBody();
    const DynamicsShape shape = look.shape || mesh || !body ? look.shape : body.GetShape();
    const Vector2 size = visit.actor.GetCurrentSize().GetVectorXY();
    const bool hasRectangle = size.x > 0 && size.y > 0;
    LabelBox box{space, shape && !hasRectangle ? shape.GetSize().GetVectorXY() : size, visit.backdrop};
    const std::size_t firstPiece = mPieces.size();
    ++mActorCount;

    if (mesh) {
      const std::vector<Vector3> vertices = mesh.GetCurrentVertices();
      AddSolids(MakeSheets(vertices, mesh.GetMesh(), space), visit.actor, look);
      box.space.origin = space.Apply(MeanOf(vertices));
    } else if (shape && mFlat) {
      AddFigure(OutlineShape(shape, space), visit.actor, look, space);
    } else if (shape) {
      AddSolids(MakeSolids(shape, space), visit.actor, look);
      box.space = LabelSpaceOn(shape, space);
    } else if (!mFlat) {
      AddSolids({MakeSheet(RoundedOutline(size, look.cornerRadius), space)}, visit.actor, look);
    } else if (hasRectangle) {
      AddFigure({OutlineRectangle(size, look.cornerRadius, space)}, visit.actor, look, space);
    }
    if (!visit.actor.GetLabel().empty()) {
      AddLabelOf(visit.actor, look, box, firstPiece);
    }
  }

  Drawing Finish() {
    for (const std::size_t index : OrderByDepth(mPieces, mProjection)) {
      std::move(mPieces[index].marks.begin(), mPieces[index].marks.end(), std::back_inserter(mDrawing));
    }
    if (mWorld) {
      for (const DebugLine& line : mWorld.GetDebugLines()) {
        const auto place = [&](const Vector3& point) {
          return mProjection.Project(mProjection.GetView().Apply(point));
        };
        AddVisible({{ContourThrough({place(line.from), place(line.to)})}, Color::TRANSPARENT, line.color, 1});
      }
    }
    return std::move(mDrawing);
  }

 private:
  void AddVisible(Figure figure) {
    Bounds bounds;
    for (const Contour& contour : figure.contours) {
      for (const Knot& knot : contour) {
        bounds.Add(knot.before);
        bounds.Add(knot.after);
      }
    }
    if ((figure.fill.a > 0 || figure.stroke.a > 0) && bounds.Overlaps(mArea, figure.strokeWidth)) {
      mDrawing.emplace_back(std::move(figure));
    }
  }

  void AddFigure(std::vector<Contour> contours, const Actor& actor, const Look& look, const Space& space) {
    AddVisible({std::move(contours), actor.GetCurrentColor(), look.outlineColor, look.outlineWidth * MeanScale(space)});
  }

  void AddSolids(std::vector<Solid> solids, const Actor& actor, const Look& look) {
    std::vector<std::pair<float, std::size_t>> farToNear;
    for (std::size_t index = 0; index < solids.size(); ++index) {
      if (!solids[index].points.empty()) {
        farToNear.emplace_back(MeanOf(solids[index].points).z, index);
      }
    }
    std::sort(farToNear.begin(), farToNear.end());
    for (const auto& [depth, index] : farToNear) {
      const std::vector<Vector4>& colors = look.triangleColors;
      const bool striped = !colors.empty() && solids[index].points.size() == 3;
      AddSolid(std::move(solids[index]), striped ? colors[index % colors.size()] : actor.GetCurrentColor(), look);
    }
  }

  void AddSolid(Solid solid, const Vector4& color, const Look& look) {
    const std::vector<Vector2> silhouette = Silhouette(solid, mProjection);
    Piece piece{std::move(solid), {}, mActorCount, {}};
    for (const Vector2& point : silhouette) {
      piece.bounds.Add(point);
    }
    const float outlineWidth = look.outlineWidth * MeanScale(piece.solid.space);
    if (!piece.bounds.Overlaps(mArea, outlineWidth) || mProjection.IsBehindEye(MeanOf(piece.solid.points))) {
      return;
    }
    Drawing& marks = mFlat ? mDrawing : piece.marks;
    if (color.a > 0) {
      Shade(piece.solid, silhouette, color, mProjection, marks);
    }
    if (look.outlineColor.a > 0) {
      marks.emplace_back(Figure{{ContourThrough(silhouette)}, Color::TRANSPARENT, look.outlineColor, outlineWidth});
    }
    if (!piece.marks.empty()) {
      mPieces.push_back(std::move(piece));
    }
  }

  // On the flat side that faces the eye. A round shape has none, so there the label faces the eye itself.
  Space LabelSpaceOn(const DynamicsShape& shape, const Space& space) const {
    const DynamicsShape::ShapeType type = shape.GetType();
    if (type != DynamicsShape::CUBE && type != DynamicsShape::ROUNDED_RECTANGLE && type != DynamicsShape::POLYGON) {
      return {space.origin, Vector3::XAXIS * space.x.Length(), Vector3::YAXIS * space.y.Length()};
    }
    const float side = space.z.Dot(mProjection.TowardEye(space.origin)) < 0 ? -1 : 1;
    return {space.Apply({0, 0, side * shape.GetSize().z / 2}), space.x * side, space.y};
  }

  void AddLabelOf(const Actor& actor, const Look& look, LabelBox box, std::size_t firstPiece) {
    if (mFlat) {
      AddLabel(actor.GetLabel(), look, box, mArea, mStyle.typesetter, mDrawing);
      return;
    }
    if (mProjection.IsBehindEye(box.space.origin)) {
      return;
    }
    // The label must follow all of its actor's pieces: it joins the only one, or is a piece that wraps them all.
    if (mPieces.size() != firstPiece + 1) {
      Piece wrapper{{{box.space.origin}, {}, box.space}, {}, mActorCount, {}, true};
      for (std::size_t index = firstPiece; index < mPieces.size(); ++index) {
        const std::vector<Vector3>& points = mPieces[index].solid.points;
        wrapper.solid.points.insert(wrapper.solid.points.end(), points.begin(), points.end());
      }
      for (const Vector3& point : wrapper.solid.points) {
        wrapper.bounds.Add(mProjection.Project(point));
      }
      mPieces.push_back(std::move(wrapper));
    }
    const Vector3 origin = box.space.origin;
    const auto onScreen = [&](const Vector3& axis) {
      constexpr float STEP = 8;  // px; long enough to be exact far from the origin
      return Vector3(mProjection.Project(origin + axis * STEP) - mProjection.Project(origin)) / STEP;
    };
    box.space = {Vector3(mProjection.Project(origin)), onScreen(box.space.x), onScreen(box.space.y)};
    AddLabel(actor.GetLabel(), look, box, mArea, mStyle.typesetter, mPieces.back().marks);
  }

  DynamicsWorld mWorld;
  Bounds mArea;
  Style& mStyle;
  Projection mProjection;
  bool mFlat = true;
  std::size_t mActorCount = 0;
  std::vector<Piece> mPieces;
  Drawing mDrawing;
};

}  // namespace

Drawing Compose(const Stage& stage, const Bounds& area, Style& style) {
  Composer composer(stage, area, style);
  const Actor root = stage.GetRootLayer();
  const Vector4 backdrop = style.background.a > 0 ? style.background : Color::BLACK;
  // No recursion: a tree may be deeper than the call stack allows.
  std::vector<Visit> waiting{{root, root.GetCurrentWorldTransform(), backdrop}};
  while (!waiting.empty()) {
    const Visit visit = std::move(waiting.back());
    waiting.pop_back();
    if (!visit.actor.IsVisible()) {
      continue;
    }
    if (visit.actor != root) {
      composer.Add(visit);
    }
    for (unsigned count = visit.actor.GetChildCount(); count > 0; --count) {
      const Actor child = visit.actor.GetChildAt(count - 1);
      waiting.push_back(
          {child, visit.transform * child.GetCurrentTransform(), Over(child.GetCurrentColor(), visit.backdrop)});
    }
  }
  return composer.Finish();
}

}  // namespace DaliDynamics::Cairo
