// Part of the picture, enlarged and turned upright.

import { svg } from "../dom.js";

/** It is so many ranks' heights `across`. */
export function crop(picture, spot, across = 5) {
  const size = spot.height * across;
  const turn = `scale(${picture.mirrored ? -1 : 1} 1) rotate(${(-spot.angle * 180) / Math.PI}) translate(${-spot.x} ${-spot.y})`;
  const ring = { class: "ring", cx: 0, cy: spot.height * 0.35, rx: spot.height * 1.1, ry: spot.height * 1.6 };
  return svg(
    "svg",
    { class: "crop", viewBox: `${-size / 2} ${spot.height * 0.4 - size / 2} ${size} ${size}`, role: "img", "aria-label": "The card in the picture, enlarged" },
    svg("image", { href: picture.url, width: picture.width, height: picture.height, transform: turn }),
    spot.exact && svg("ellipse", ring),
  );
}
