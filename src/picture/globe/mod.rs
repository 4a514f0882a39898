//! A picture of the globe: the sphere, and the three rings laid out flat.

pub(crate) mod sphere;
pub(crate) mod strips;
pub(crate) mod tiles;

use emath::{Rect, vec2};

use self::sphere::Sphere;
use self::strips::Strips;
use self::tiles::Tiles;
use super::{Colours, Mark, Picture, Scene};
use crate::globe::Globe;

impl Picture for Globe {
    fn draw(
        globe: &Self,
        scene: &Scene,
        room: Rect,
        colours: &Colours,
        marks: &mut Vec<Mark>,
    ) -> Rect {
        let tiles = Tiles::of(globe, scene, None);
        let sphere = Sphere::new(
            room.center_top() + vec2(0.0, 230.0),
            230.0,
            scene.camera.unwrap_or_else(sphere::default_camera),
        );
        let strips = Strips::within(Rect::from_min_size(
            room.min + vec2(0.0, 480.0),
            vec2(room.width(), 220.0),
        ));
        sphere.draw(&tiles, colours, marks);
        strips.draw(&tiles, colours, marks);
        Rect::from_min_max(room.min, strips.rect.max)
    }

    fn thumbnail(
        globe: &Self,
        scene: &Scene,
        room: Rect,
        colours: &Colours,
        marks: &mut Vec<Mark>,
    ) {
        let radius = room.size().min_elem() / 2.0;
        let sphere = Sphere::new(room.center(), radius, sphere::default_camera());
        sphere.draw(&Tiles::of(globe, scene, None), colours, marks);
    }
}
