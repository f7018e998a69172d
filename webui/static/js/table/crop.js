// Part of the picture, enlarged and turned upright.

import { svg } from "../dom.js";

const RANK_HEIGHTS_ACROSS = 5;

export function crop(picture, spot) {
  const size = spot.height * RANK_HEIGHTS_ACROSS;
  const turn = `scale(${picture.mirrored ? -1 : 1} 1) rotate(${(-spot.angle * 180) / Math.PI}) translate(${-spot.x} ${-spot.y})`;
  const ring = { class: "ring", cx: 0, cy: spot.height * 0.35, rx: spot.height * 1.1, ry: spot.height * 1.6 };
  return svg(
    "svg",
    { class: "crop", viewBox: `${-size / 2} ${-size * 0.42} ${size} ${size}`, role: "img", "aria-label": "The card in the picture, enlarged" },
    svg("image", { href: picture.url, width: picture.width, height: picture.height, transform: turn }),
    spot.exact && svg("ellipse", ring),
  );
}
