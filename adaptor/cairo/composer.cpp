#include "composer.h"

#include <dali-dynamics/public-api/dynamics-character.h>
#include <dali-dynamics/public-api/dynamics-world.h>
#include <dali-dynamics/public-api/mesh-actor.h>

#include <span>
#include <utility>

#include "clip-drawing.h"
#include "clip-tree.h"
#include "content.h"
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
  float opacity;        // times those of its ancestors
  std::size_t clip = ClipTree::UNCLIPPED;
};

Vector4 Over(const Vector4& top, const Vector4& bottom) {
  return {std::lerp(bottom.r, top.r, top.a), std::lerp(bottom.g, top.g, top.a), std::lerp(bottom.b, top.b, top.a), 1};
}

void Fade(Drawing& marks, float opacity) {
  for (auto& mark : marks) {
    if (auto* figure = std::get_if<Figure>(&mark)) {
      figure->fill.a *= opacity;
      figure->stroke.a *= opacity;
    } else if (auto* text = std::get_if<Text>(&mark)) {
      text->color.a *= opacity;
    } else if (auto* picture = std::get_if<Picture>(&mark)) {
      picture->opacity *= opacity;
    } else if (auto* content = std::get_if<Content>(&mark)) {
      content->opacity *= opacity;
    }
  }
}

float GetCornerRadius(const Actor& actor, const Look& look) {
  static const std::string name = "cornerRadius";
  const Property::Index index = actor.GetPropertyIndex(name);
  return index != Property::INVALID_INDEX ? std::max(actor.GetCurrentProperty(index), 0.0F) : look.cornerRadius;
}

float MeanScale(const Space& space) { return (space.x.Length() + space.y.Length()) / 2; }

class Composer {
 public:
  Composer(const Stage& stage, const View& view, Style& style)
      : mWorld(stage.GetDynamicsWorld()),
        mClips(view.GetArea()),
        mTolerance(view.GetTolerance()),
        mStyle(style),
        mProjection(style.camera, stage.GetSize()) {
    const Camera& camera = style.camera;
    const bool headOn = camera.yaw == Degree(0) && camera.pitch == Degree(0) && camera.distance == 0;
    mFlat = headOn && (!mWorld || mWorld.GetConfig().IsPlanar());
  }

  // Returns the clip that applies to the actor's children.
  std::size_t ClipChildren(const Visit& visit) {
    if (!visit.actor.GetClipsChildren()) {
      return visit.clip;
    }
    const Space space = mProjection.GetView() * Space::Of(visit.transform);
    const Vector2 size = visit.actor.GetCurrentSize().GetVectorXY();
    const float radius = GetCornerRadius(visit.actor, mStyle.looks.Get(visit.actor));
    return mClips.Add(mFlat ? OutlineRectangle(size, radius, space, mTolerance)
                            : ContourThrough(Silhouette(MakeSheet(RoundedOutline(size, radius), space), mProjection)),
                      visit.clip);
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
    mActorClips.push_back(visit.clip);
    mArea = mClips.GetBounds(visit.clip);

    if (mesh) {
      const std::vector<Vector3> vertices = mesh.GetCurrentVertices();
      AddSolids(MakeSheets(vertices, mesh.GetMesh(), space), visit.actor, look);
      box.space.origin = space.Apply(MeanOf(vertices));
    } else if (shape && !mFlat) {
      AddSolids(MakeSolids(shape, space), visit.actor, look);
      box.space = LabelSpaceOn(shape, space);
    } else if (!mFlat && !look.image) {
      AddSolids({MakeSheet(RoundedOutline(size, GetCornerRadius(visit.actor, look)), space)}, visit.actor, look);
    }
    const bool hasContent = look.image || look.draw;
    const bool labelled = !visit.actor.GetLabel().empty();
    if (mFlat || ((hasContent || labelled) && !mProjection.IsTooNear(box.space.origin))) {
      Drawing& marks = mFlat ? mMarks : PrepareFace(look, box, firstPiece);
      if (hasContent || (mFlat && !mesh)) {
        AddFace(visit.actor, look, shape, box, mFlat ? !mesh : !shape && !mesh && look.image, marks);
      }
      if (labelled) {
        AddLabel(visit.actor.GetLabel(), look, box, mArea, mStyle.typesetter, marks);
      }
    }
    if (visit.opacity < 1) {
      Fade(mMarks, visit.opacity);
      for (Piece& piece : std::span(mPieces).subspan(firstPiece)) {
        Fade(piece.marks, visit.opacity);
      }
    }
    if (!mMarks.empty()) {
      mClips.Append(mMarks, visit.clip, mDrawing);
    }
  }

  Drawing Finish() {
    for (const std::size_t index : OrderByDepth(mPieces, mProjection)) {
      mClips.Append(mPieces[index].marks, mActorClips[mPieces[index].actor - 1], mDrawing);
    }
    mArea = mClips.GetBounds(ClipTree::UNCLIPPED);
    if (mWorld) {
      for (const DebugLine& line : mWorld.GetDebugLines()) {
        const Space& view = mProjection.GetView();
        const Contour ends = ContourThrough(ProjectFace({view.Apply(line.from), view.Apply(line.to)}, mProjection));
        AddVisible({{ends}, Color::TRANSPARENT, line.color, 1}, mMarks);
      }
    }
    mClips.Append(mMarks, ClipTree::UNCLIPPED, mDrawing);
    return std::move(mDrawing);
  }

 private:
  void AddVisible(Figure figure, Drawing& marks) const {
    Bounds bounds;
    for (const Contour& contour : figure.contours) {
      bounds.Add(contour);
    }
    if ((figure.fill.a > 0 || figure.stroke.a > 0) && bounds.Overlaps(mArea, figure.strokeWidth)) {
      marks.emplace_back(std::move(figure));
    }
  }

  // Adds the actor's image and custom drawing. If `whole` is true, as when no solids show the actor, adds its colour
  // and outline too.
  void AddFace(const Actor& actor, const Look& look, const DynamicsShape& shape, const LabelBox& box, bool whole,
               Drawing& marks) const {
    std::vector<Contour> edge;
    if (shape) {
      edge = OutlineShape(shape, box.space, mTolerance);
    } else if (box.size.x > 0 && box.size.y > 0) {
      edge = {OutlineRectangle(box.size, GetCornerRadius(actor, look), box.space, mTolerance)};
    }
    Vector4 fill = whole && !look.image ? actor.GetCurrentColor() : Color::TRANSPARENT;
    if (look.image || look.draw) {
      AddVisible({edge, std::exchange(fill, Color::TRANSPARENT)}, marks);
      AddContent(actor, look, box.space, box.size,
                 look.clipsImage ? edge : std::vector<Contour>{OutlineRectangle(box.size, 0, box.space, mTolerance)},
                 mArea, marks);
    }
    AddVisible({std::move(edge), fill, whole ? look.outlineColor : Color::TRANSPARENT,
                look.outlineWidth * MeanScale(box.space)},
               marks);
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
    Piece piece{std::move(solid), {}, mActorClips.size(), {}};
    for (const Vector2& point : silhouette) {
      piece.bounds.Add(point);
    }
    const float outlineWidth = look.outlineWidth * MeanScale(piece.solid.space);
    // A smooth solid is shaded about its centre.
    const bool centerIsCut = piece.solid.faces.empty() && mProjection.IsTooNear(MeanOf(piece.solid.points));
    if (!piece.bounds.Overlaps(mArea, outlineWidth) || centerIsCut) {
      return;
    }
    Drawing& marks = mFlat ? mMarks : piece.marks;
    if (color.a > 0) {
      Shade(piece.solid, silhouette, color, mProjection, marks);
    }
    if (look.outlineColor.a > 0) {
      marks.emplace_back(Figure{OutlineSolid(piece.solid, silhouette, mProjection), Color::TRANSPARENT,
                                look.outlineColor, outlineWidth});
    }
    if (!piece.marks.empty()) {
      mPieces.push_back(std::move(piece));
    }
  }

  // Places a label on the flat side that faces the eye. A round shape has no flat side, so its label faces the eye
  // directly.
  Space LabelSpaceOn(const DynamicsShape& shape, const Space& space) const {
    const DynamicsShape::ShapeType type = shape.GetType();
    if (type != DynamicsShape::CUBE && type != DynamicsShape::ROUNDED_RECTANGLE && type != DynamicsShape::POLYGON) {
      return {space.origin, Vector3::XAXIS * space.x.Length(), Vector3::YAXIS * space.y.Length()};
    }
    const float side = space.z.Dot(mProjection.TowardEye(space.origin)) < 0 ? -1 : 1;
    return {space.Apply({0, 0, side * shape.GetSize().z / 2}), space.x * side, space.y};
  }

  // Projects a box onto the screen, and returns the drawing that its marks belong in, for a 3D picture.
  Drawing& PrepareFace(const Look& look, LabelBox& box, std::size_t firstPiece) {
    // The marks must be painted after all of their actor's pieces. They are added to its only piece, or else form a new
    // piece that encloses all the others.
    if (mPieces.size() != firstPiece + 1) {
      Piece wrapper{{{box.space.origin}, {}, box.space}, {}, mActorClips.size(), {}, true};
      for (std::size_t index = firstPiece; index < mPieces.size(); ++index) {
        const std::vector<Vector3>& points = mPieces[index].solid.points;
        wrapper.solid.points.insert(wrapper.solid.points.end(), points.begin(), points.end());
      }
      if (mPieces.size() == firstPiece && look.image) {
        wrapper.solid = MakeSheet(RoundedOutline(box.size, 0), box.space);
      }
      for (const Vector3& point : wrapper.solid.points) {
        wrapper.bounds.Add(mProjection.Project(point));
      }
      mPieces.push_back(std::move(wrapper));
    }
    const Vector3 origin = box.space.origin;
    const auto onScreen = [&](const Vector3& axis) { return Vector3(mProjection.ProjectStep(origin, axis)); };
    box.space = {Vector3(mProjection.Project(origin)), onScreen(box.space.x), onScreen(box.space.y)};
    return mPieces.back().marks;
  }

  DynamicsWorld mWorld;
  ClipTree mClips;
  Bounds mArea;       // where the current actor can be visible
  double mTolerance;  // of curves, in px
  Style& mStyle;
  Projection mProjection;
  bool mFlat = true;
  std::vector<std::size_t> mActorClips;  // the clip of each actor so far
  std::vector<Piece> mPieces;
  Drawing mMarks;  // of the present actor, in a flat picture
  Drawing mDrawing;
};

}  // namespace

Drawing Compose(const Stage& stage, const View& view, Style& style) {
  Composer composer(stage, view, style);
  const Actor root = stage.GetRootLayer();
  const Vector4 backdrop = style.background.a > 0 ? style.background : Color::BLACK;
  // No recursion: a tree may be deeper than the call stack allows.
  std::vector<Visit> waiting{{root, root.GetCurrentWorldTransform(), backdrop, root.GetCurrentOpacity()}};
  while (!waiting.empty()) {
    const Visit visit = std::move(waiting.back());
    waiting.pop_back();
    if (!visit.actor.IsVisible() || visit.opacity == 0) {
      continue;
    }
    if (visit.actor != root) {
      composer.Add(visit);
    }
    const std::size_t clip = composer.ClipChildren(visit);
    for (unsigned count = visit.actor.GetChildCount(); count > 0; --count) {
      const Actor child = visit.actor.GetChildAt(count - 1);
      waiting.push_back({child, visit.transform * child.GetCurrentTransform(),
                         Over(child.GetCurrentColor(), visit.backdrop), visit.opacity * child.GetCurrentOpacity(),
                         clip});
    }
  }
  return ClipDrawing(composer.Finish(), view, style.typesetter);
}

}  // namespace DaliDynamics::Cairo
