// Every tile must get home, the farthest too, and
// a turn brings it one place nearer at best.
fn estimate(state) {
    let farthest = 0;
    for tile in state.tiles {
        farthest = max(farthest, tile.distance);
    }
    farthest
}
