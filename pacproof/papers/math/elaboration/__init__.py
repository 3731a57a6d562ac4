"""From syntax trees to typed terms: one consistent typing for a step and its assumptions."""
