//! Named estimates, one above the other, each with its error bar and its value.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{
    COLOURS, FAINT, INK, LETTER, LINE, MUTED, WIDTH, axis, dashes, font, letters, plot, shortened,
    svg, tick, write,
};
use crate::stats::Estimate;
use crate::text::Unit;

/// Longer names stand above their bars, and not beside them.
const LONGEST_BESIDE: i32 = 18;
const FOOT: i32 = 48;

/// `reference` gets a dashed line. With a reference of 0, each value gets a bar from there.
pub(in crate::render::report) fn intervals(
    rows: &[(String, Option<Estimate>)],
    unit: Unit,
    reference: Option<f64>,
) -> String {
    let values: Vec<_> = rows.iter().map(|row| unit.figure(row.1)[0].clone()).collect();
    let longest = rows.iter().map(|row| letters(&row.0)).max().unwrap_or(0);
    let is_beside = longest <= LONGEST_BESIDE;
    let (left, pitch) = if is_beside { (longest * LETTER + 30, LINE + 12) } else { (30, 2 * LINE) };
    let right = values.iter().map(|value| letters(value)).max().unwrap_or(0) * LETTER + 34;
    let ends = rows.iter().filter_map(|row| row.1).flat_map(|at| [at.low, at.high]);
    let (x, count) = (axis(ends.chain(reference)), rows.len().max(1) as f64);
    let has_bars = reference == Some(0.0) && unit == Unit::Percent;

    svg(pitch * count as i32 + FOOT + 6, |canvas| {
        let mut plot = plot(canvas, [6, right, FOOT, left], x, 0.0..count)?;
        plot.configure_mesh()
            .disable_y_mesh()
            .disable_y_axis()
            .max_light_lines(0)
            .bold_line_style(FAINT.stroke_width(2))
            .axis_style(MUTED.stroke_width(2))
            .set_all_tick_mark_size(7)
            .label_style(font(MUTED))
            .x_labels(if left + right > 330 { 5 } else { 6 })
            .x_label_formatter(&|&x| tick(unit, x))
            .draw()?;
        if let Some(x) = reference.filter(|_| !has_bars) {
            dashes(&mut plot, [(x, 0.0), (x, count)])?;
        }
        for (position, ((name, estimate), value)) in rows.iter().zip(&values).enumerate() {
            let y = count - position as f64 - if is_beside { 0.5 } else { 0.7 };
            let level = plot.backend_coord(&(0.0, y)).1;
            if is_beside {
                write(canvas, name, (0, level), HPos::Left, INK)?;
            } else {
                let name = shortened(name, WIDTH / LETTER);
                write(canvas, &name, (0, level - LINE + 4), HPos::Left, INK)?;
            }
            write(canvas, value, (WIDTH - 2, level), HPos::Right, INK)?;
            let Some(at) = estimate else { continue };
            if has_bars {
                let corners = [(0.0, y + 0.28), (at.value, y - 0.28)];
                plot.draw_series([Rectangle::new(corners, COLOURS[0].mix(0.25).filled())])?;
            }
            let style = COLOURS[0].filled().stroke_width(3);
            plot.draw_series([ErrorBar::new_horizontal(y, at.low, at.value, at.high, style, 16)])?;
        }
        Ok(())
    })
}
