// Wrong on purpose! Counting misplaced tiles works for
// the 8-puzzle. Audit it to see why it does not work here.
fn estimate(state) {
    let misplaced = 0;
    for tile in state.tiles {
        if tile.distance > 0 { misplaced += 1; }
    }
    misplaced
}
