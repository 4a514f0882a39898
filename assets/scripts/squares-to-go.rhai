// Wrong on purpose! Counting squares works in a maze.
// Audit it to see why it does not work here.
fn estimate(state) {
    let best = state.width + state.height;
    for token in state.tokens {
        for target in state.targets {
            let across = abs(token.x - target.x);
            best = min(best, across + abs(token.y - target.y));
        }
    }
    best
}
