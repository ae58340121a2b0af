// The board on a screen, with its discs, its shooting line and a shot.

import { Arc } from "../arc.js";
import { drawBoard, drawSeat, ownerClass, pointed } from "../board.js";
import { Discs } from "../discs.js";
import { button, html, isWithin, set, svg } from "../elements.js";
import { HOLE, distance, outwards } from "../geometry.js";
import { ShotPicture } from "../shot.js";
import { isSame } from "./values.js";

/** @import { ArcView, BoardView, DiscEdit, DiscView, DrawnShot, Point } from "../views.js" */

/**
 * A table that is only looked at needs none of these.
 * @typedef {object} TableHandlers
 * @property {(edit: DiscEdit) => void} [edit]
 * @property {(point: Point) => unknown} [tapBoard] Takes a tap on the bare surface.
 * @property {() => void} [redraw]
 * @property {(place: number) => void} [pick] With this, the table has a shooting line.
 */
/**
 * @typedef {object} TableView
 * @property {DiscView[]} discs
 * @property {ArcView | null} [arc]
 * @property {DrawnShot | null} [shot]
 * @property {number | null} [place] The place to outline on the shooting line.
 * @property {boolean} [isLocked] Whether the discs are only to be looked at.
 * @property {number[]} [faded] The ids of the discs that are about to be ditched.
 * @property {Seat | null} [seat] The shooter's.
 */
/** @typedef {{ place: number, mine: boolean, words: string }} Seat */
/**
 * @typedef {object} Drawing
 * @property {BoardView} board
 * @property {SVGSVGElement} picture
 * @property {SVGGElement} seat
 * @property {Discs} discs
 * @property {Arc | null} arc
 * @property {ShotPicture} shot
 */

export class Table {
  /** A phone has no keys, so this button is seen only when the focus reaches it. */
  addButton = button("Add a disc, then move it with the arrow keys", () => this.addByKeys(), {
    class: "for-keys",
  });
  root = html("div", { class: "table" }, this.addButton);
  /**
   * The pointer went down here on the bare surface, and may turn out to be a tap.
   * @type {Point | null}
   */
  pressed = null;

  /**
   * @param {BoardView} board
   * @param {TableHandlers} [handlers]
   */
  constructor(board, handlers = {}) {
    this.handlers = handlers;
    this.drawing = this.draw(board);
  }

  /**
   * @param {BoardView} board
   * @returns {Drawing}
   */
  draw(board) {
    const { edit = () => {}, redraw = () => {}, tapBoard, pick } = this.handlers;
    const picture = drawBoard(board);
    const discs = new Discs(picture, board, {
      edit,
      redraw,
      tap: (disc) => edit({ do: "remove", disc: disc.id }),
      tapBeside: (point) => {
        if (distance(point, HOLE) < board.surface_radius) tapBoard?.(point);
      },
      restingFocus: this.addButton,
    });
    const arc = pick ? new Arc(board, pick) : null;
    const shot = new ShotPicture(board, discs);
    // These listeners come after those of the discs, so a press on a disc is a drag by then.
    set(picture, { pointerdown: (event) => this.press(event), click: () => this.tap() });
    if (arc) picture.append(arc.layer);
    const seat = svg("g", { role: "img" });
    picture.append(seat, shot.layer, discs.layer);
    this.root.append(picture);
    return { board, picture, seat, discs, arc, shot };
  }

  /**
   * @param {BoardView} board It changes with the rules, and when the club measures its board.
   * @param {TableView} view
   */
  show(board, view) {
    const { discs, arc = null, shot = null, place = null, isLocked = false, faded = [] } = view;
    if (!isSame(board, this.drawing.board)) {
      this.drawing.picture.remove();
      this.drawing = this.draw(board);
    }
    const { drawing } = this;
    drawing.discs.isLocked = isLocked;
    this.addButton.hidden = isLocked;
    if (drawing.discs.isCarrying) {
      drawing.arc?.show(null, null);
      drawing.shot.show(null, discs);
    } else {
      drawing.discs.show(discs);
      drawing.arc?.show(arc, place);
      drawing.shot.show(shot, discs);
    }
    for (const { id, element } of drawing.discs.all) {
      element.classList.toggle("faded", faded.includes(id));
    }
    this.showSeat(view.seat ?? null);
  }

  /** @param {Seat | null} seat */
  showSeat(seat) {
    const { board, seat: mark } = this.drawing;
    mark.replaceChildren(...(seat ? drawSeat(board, seat.place) : []));
    set(mark, {
      class: seat && `seat ${ownerClass(seat.mine)}`,
      "aria-label": seat && seat.words,
      "aria-hidden": !seat,
    });
  }

  playShot() {
    this.drawing.shot.play();
  }

  /** @param {PointerEvent} event */
  press(event) {
    const { board, picture, discs } = this.drawing;
    const { x, y } = pointed(picture, event);
    const isOnSurface =
      distance({ x, y }, HOLE) < board.surface_radius && !isWithin(event, ".ck-place");
    this.pressed = isOnSurface && !discs.drag && !discs.isLocked ? { x, y } : null;
  }

  tap() {
    if (this.pressed) this.handlers.tapBoard?.(this.pressed);
    this.pressed = null;
  }

  /** Adds a disc in the 10, a little farther round than the one before, and gives it the focus. */
  async addByKeys() {
    const { board, discs } = this.drawing;
    const earlier = discs.all;
    const middleOfTen = (board.fifteen_radius + board.ten_radius) / 2;
    await this.handlers.tapBoard?.(outwards(120 + 50 * earlier.length, middleOfTen));
    discs.all.find((disc) => !earlier.includes(disc))?.element.focus();
  }
}
