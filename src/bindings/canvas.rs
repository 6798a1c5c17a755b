//! Finds a pointer on a canvas, as the page shows the canvas now.
//!
//! This is a free function: it calls into the DOM, and so must hold no world. Each of those calls catches what is thrown.

use super::staging::with_message;
use glam::DVec2;
use wasm_bindgen::prelude::*;
use web_sys::{CssStyleDeclaration, Element, Window};

/// Takes a client point, then the corner and size of the canvas's client rectangle, then the size of its buffer.
///
/// Replies with that point, and with the corner and size of the picture, all in CSS pixels from the content's top
/// left. Returns whether the point is over the content.
#[wasm_bindgen(js_name = measureCanvas)]
pub fn measure_canvas(window: &Window, canvas: &Element) -> bool {
    let [client, corner, shown_size, buffer] = with_message(|message| [0; 4].map(|_| message.vec2()));
    let style = window.get_computed_style(canvas).ok().flatten().map(Style);
    let layout = style.and_then(|style| style.layout(buffer)).unwrap_or(Layout::bare(shown_size));
    // The client rectangle includes CSS transforms, and the layout does not.
    let point = (client - corner) * (layout.outer_size / shown_size) - layout.inset;
    let reply = [point, layout.picture_corner, layout.picture_size].map(|pair| pair.to_array());
    with_message(|message| message.reply(reply.as_flattened()));
    point.cmpge(DVec2::ZERO).all() && point.cmple(layout.content_size).all()
}

struct Layout {
    outer_size: DVec2,
    /// From the border's top left to the content's.
    inset: DVec2,
    content_size: DVec2,
    /// Where `object-fit` and `object-position` put the drawing buffer.
    picture_corner: DVec2,
    picture_size: DVec2,
}

impl Layout {
    /// For something that has a rectangle but no style.
    fn bare(size: DVec2) -> Self {
        Self {
            outer_size: size,
            inset: DVec2::ZERO,
            content_size: size,
            picture_corner: DVec2::ZERO,
            picture_size: size,
        }
    }
}

struct Style(CssStyleDeclaration);

impl Style {
    /// None if the element is not laid out as a box.
    fn layout(&self, buffer: DVec2) -> Option<Layout> {
        let inset = self.pixels("border-left-width", "border-top-width") + self.pixels("padding-left", "padding-top");
        let edges = inset
            + self.pixels("border-right-width", "border-bottom-width")
            + self.pixels("padding-right", "padding-bottom");
        let size = self.pixels("width", "height");
        let content_size = if self.text("box-sizing") == "border-box" { size - edges } else { size };
        let picture_size = self.fitted(buffer, content_size);
        let picture_corner = self.positioned(content_size - picture_size);
        content_size.is_finite().then_some(Layout {
            outer_size: content_size + edges,
            inset,
            content_size,
            picture_corner,
            picture_size,
        })
    }

    fn fitted(&self, buffer: DVec2, content: DVec2) -> DVec2 {
        let ratios = content / buffer;
        match self.text("object-fit").as_str() {
            _ if !ratios.is_finite() => content,
            "contain" => buffer * ratios.min_element(),
            "cover" => buffer * ratios.max_element(),
            "scale-down" => buffer * ratios.min_element().min(1.0),
            "none" => buffer,
            _ => content,
        }
    }

    /// A computed `object-position` is two offsets, each a percentage, a length, or `calc(a% ± bpx)`.
    fn positioned(&self, spare: DVec2) -> DVec2 {
        let (mut corner, mut axis, mut sign, mut in_calc) = (DVec2::ZERO, 0, 1.0, false);
        let position = self.text("object-position");
        for word in position.split_ascii_whitespace() {
            let term = word.strip_prefix("calc(").inspect(|_| in_calc = true).unwrap_or(word);
            let number = js_sys::parse_float(term);
            if number.is_nan() {
                sign = if term == "-" { -1.0 } else { 1.0 };
                continue;
            }
            corner[axis % 2] +=
                sign * if term.bytes().any(|byte| byte == b'%') { spare[axis % 2] * number / 100.0 } else { number };
            in_calc &= !word.ends_with(')');
            (axis, sign) = (axis + usize::from(!in_calc), 1.0);
        }
        corner
    }

    fn text(&self, property: &str) -> String {
        self.0.get_property_value(property).unwrap_or_default()
    }

    /// JavaScript parses the numbers: Rust's parser and its tables would weigh on the module.
    fn pixels(&self, horizontal: &str, vertical: &str) -> DVec2 {
        DVec2::new(js_sys::parse_float(&self.text(horizontal)), js_sys::parse_float(&self.text(vertical)))
    }
}
