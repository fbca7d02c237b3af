// Keeps the reader's place while lines come, go and change.

const NEAR_THE_END = 60;

export class Scrolling {
  #scroller;
  #isFollowing;

  /** `follows()` says whether new lines may pull the view along; `moved()` hears each move. */
  constructor(scroller, { follows, moved, signal }) {
    this.#scroller = scroller;
    this.#isFollowing = () => follows() && this.isAtEnd;
    let wasFollowing = false;
    scroller.addEventListener("scroll", () => {
      wasFollowing = this.#isFollowing();
      moved();
    });
    // A phone's keyboard, a growing draft or a late font must not push the end out of sight.
    const sizes = new ResizeObserver(() => wasFollowing && this.toEnd());
    for (const element of [scroller, scroller.firstChild]) sizes.observe(element);
    signal.addEventListener("abort", () => sizes.disconnect());
  }

  get isAtEnd() {
    const { scrollHeight, scrollTop, clientHeight } = this.#scroller;
    return scrollHeight - scrollTop - clientHeight < NEAR_THE_END;
  }

  toEnd() {
    this.#scroller.scrollTop = this.#scroller.scrollHeight;
  }

  node(turn) {
    return this.#scroller.querySelector(`[data-turn="${turn}"]`);
  }

  isInView(turn) {
    const [box, view] = [this.node(turn), this.#scroller].map((e) => e?.getBoundingClientRect());
    return box && box.bottom > view.top && box.top < view.bottom - NEAR_THE_END / 2;
  }

  /** Runs `change`. Afterwards the end, or else the line at the top, stands where it stood. */
  across(change) {
    const scroller = this.#scroller;
    const wasFollowing = this.#isFollowing();
    const anchor = [...scroller.querySelectorAll("[data-turn]")].find(
      (node) => node.offsetTop + node.offsetHeight > scroller.scrollTop,
    );
    const offset = anchor?.offsetTop - scroller.scrollTop;
    change();
    const same = anchor && this.node(anchor.dataset.turn);
    if (wasFollowing) this.toEnd();
    // Even a move by nothing would stop a swipe.
    else if (same && Math.abs(same.offsetTop - offset - scroller.scrollTop) >= 1)
      scroller.scrollTop = same.offsetTop - offset;
  }
}
