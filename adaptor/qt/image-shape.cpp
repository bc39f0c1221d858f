#include "image-shape.h"

#include <private/qquickimage_p.h>

#include <QPainter>

#include "../common/refusal.h"

namespace DaliDynamics::Quick {
namespace {

// Where one copy of the picture lies in the item.
QRectF FindPainted(const QQuickImage& image) {
  const QSizeF own(image.implicitWidth(), image.implicitHeight());
  QSizeF size(image.paintedWidth(), image.paintedHeight());
  const QQuickImage::FillMode mode = image.fillMode();
  if (mode == QQuickImage::Tile || mode == QQuickImage::TileHorizontally) {
    size.setWidth(own.width());
  }
  if (mode == QQuickImage::Tile || mode == QQuickImage::TileVertically) {
    size.setHeight(own.height());
  }
  const auto align = [](int alignment, int start, int end, qreal room) {
    return alignment == start ? 0 : alignment == end ? room : room / 2;
  };
  return {{align(image.horizontalAlignment(), Qt::AlignLeft, Qt::AlignRight, image.width() - size.width()),
           align(image.verticalAlignment(), Qt::AlignTop, Qt::AlignBottom, image.height() - size.height())},
          size};
}

}  // namespace

void ImageShape::Apply(const Values& values) {
  Adaptor::RequireRange("ImageShape", "it", values.tolerance, 1e-3, Limits::COORDINATE);
  mValues = values;
  mView = {};
  Q_EMIT changed();
}

void ImageShape::FitTo(QQuickItem& item) {
  auto* image = qobject_cast<QQuickImage*>(&item);
  if (image == nullptr) {
    Adaptor::Refuse("ImageShape", "the item of an ImageShape must be an Image");
  }
  if (std::exchange(mItem, image) != image) {
    for (const auto signal : {&QQuickImage::paintedGeometryChanged, &QQuickImage::fillModeChanged}) {
      connect(image, signal, this, &BodyShape::changed);
    }
    for (const auto signal : {&QQuickImageBase::mirrorChanged, &QQuickImageBase::mirrorVerticallyChanged,
                              &QQuickImageBase::currentFrameChanged}) {
      connect(image, signal, this, &BodyShape::changed);
    }
    connect(image, &QQuickImageBase::statusChanged, this, &BodyShape::changed);
    connect(image, &QQuickImageBase::sourceChanged, this, &BodyShape::changed,
            Qt::QueuedConnection);  // the signal fires before the image loads
    connect(image, &QQuickImage::horizontalAlignmentChanged, this, &BodyShape::changed);
    connect(image, &QQuickImage::verticalAlignmentChanged, this, &BodyShape::changed);
  }
  const QImage picture = image->image();
  const View view{picture.cacheKey(), image->size(), FindPainted(*image), image->mirror(), image->mirrorVertically()};
  if (std::exchange(mView, view) == view) {
    return;
  }
  Keep({});
  if (picture.isNull() || view.size.isEmpty() || view.painted.isEmpty()) {
    return;
  }

  constexpr qreal MOST_PIXELS = 1024;  // on each axis; below this, there are two pixels per px
  const QSize pixels = (view.size * 2).boundedTo({MOST_PIXELS, MOST_PIXELS}).toSize().expandedTo({1, 1});
  QImage drawn(pixels, QImage::Format_Alpha8);
  drawn.fill(0);
  QPainter painter(&drawn);
  painter.setRenderHint(QPainter::SmoothPixmapTransform, image->smooth());
  painter.scale(pixels.width() / view.size.width(), pixels.height() / view.size.height());
  QBrush brush(picture.mirrored(view.mirroredX, view.mirroredY));
  brush.setTransform(QTransform::fromTranslate(view.painted.x(), view.painted.y())
                         .scale(view.painted.width() / picture.width(), view.painted.height() / picture.height()));
  if (const auto mode = image->fillMode();
      mode == QQuickImage::Tile || mode == QQuickImage::TileHorizontally || mode == QQuickImage::TileVertically) {
    painter.fillRect(QRectF({}, view.size), brush);
  } else {
    painter.drawImage(view.painted, brush.textureImage());
  }
  painter.end();

  std::vector<std::uint8_t> alpha;
  for (int y = 0; y < pixels.height(); ++y) {
    std::ranges::copy(std::span(drawn.constScanLine(y), pixels.width()), std::back_inserter(alpha));
  }
  const Vector3 size(ToFloat(view.size.width()), ToFloat(view.size.height()), 1);
  Keep(DynamicsShape::NewFromAlpha(alpha, pixels.width(), pixels.height(), size, ToFloat(mValues.tolerance)),
       Vector3(size.GetVectorXY() / 2));
}

}  // namespace DaliDynamics::Quick
