// The page's own table: whichever board and arrows are being shown.

import { byId } from "../dom.js";
import { tapped } from "../log/tapping.js";
import { drawArrows } from "./arrows.js";
import { drawBoard } from "./board.js";
import { keepTabStop, walkWithArrows } from "./keys.js";

const felt = byId("felt");
walkWithArrows(felt);

/** A board that lies `ahead` of the real table is marked so, and cannot be corrected. */
export function showBoard(board, arrows, ahead = false) {
  felt.classList.toggle("ahead", ahead);
  drawBoard(felt, board, ahead ? null : tapped);
  drawArrows(felt, arrows);
  keepTabStop(felt);
}
