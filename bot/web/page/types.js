// The shapes of what the server sends. docs/web-protocol.md explains them.

/**
 * @typedef {[number, number]} Point
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 * @typedef {{id: string, name: string, code: string, region: string, borders: string[]}} Territory
 * @typedef {{id: string, name: string, bonus: number}} Region
 * @typedef {{colour: string, land: string, outline: Point[]}} SeatStyle
 * @typedef {{symbol: string, territory: string | null}} Card
 * @typedef {{attack: number[], defence: number[]}} Roll
 * @typedef {{type: string} & Record<string, unknown>} Action
 * @typedef {{game: number, map: string, round: number, your_turn: boolean}} OtherGame
 * @typedef {{token: string, game: number | null}} Session
 */

/**
 * A territory's seat and armies. In fog, both are null.
 * @typedef {[number | null, number | null]} Holding
 * @typedef {Record<string, Holding>} Holdings
 */

/**
 * @typedef {object} Shape
 * @property {Point[][]} rings
 * @property {Point} heart
 * @property {Point} badge
 * @property {boolean} callout
 * @property {number} [scale]
 */

/**
 * @typedef {object} Layout
 * @property {Point} size
 * @property {boolean} wraps
 * @property {Record<string, Shape>} shapes
 * @property {Record<string, Point>} plates
 * @property {{ends: [string, string], path: Point[], faint?: boolean}[]} lanes
 * @property {Point[][]} frontiers
 * @property {[string, Point[]][]} shallows
 * @property {Point[][]} [walls]
 * @property {number} [scale]
 * @property {string} [origin]
 */

/**
 * @typedef {object} MapData
 * @property {string} name
 * @property {{regions: Region[], territories: Territory[]}} board
 * @property {Layout} layout
 * @property {Record<string, string>} region_colours
 * @property {SeatStyle[]} seat_styles
 * @property {{owner: number, style: SeatStyle}} neutral The owner of neutral land, which is no seat.
 */

/**
 * @typedef {object} Position
 * @property {"claim" | "setup" | "reinforce" | "attack" | "occupy" | "over"} phase
 * @property {number} seat
 * @property {number} round
 * @property {number} turn
 * @property {Record<string, number | null>} owner
 * @property {Record<string, number>} armies
 * @property {string[]} capitals
 * @property {(number | null)[]} reserve
 * @property {number[]} eliminated
 * @property {number | null} winner
 */

/**
 * @typedef {object} View
 * @property {number} game
 * @property {number} version
 * @property {number} revision
 * @property {"lobby" | "playing" | "finished" | "abandoned"} status
 * @property {{id: string, name: string, digest: string}} map
 * @property {{rounds?: number, sets?: string, fog?: boolean}} options
 * @property {"slow" | "fast" | "instant"} speed
 * @property {{name: string, cpu: string | null, team: number | null}[]} seats
 * @property {{seat: number, hand: Card[]} | null} you
 * @property {{deadline: number | null, paused: boolean}} clock
 * @property {Position | null} position
 */

/**
 * @typedef {object} Attack
 * @property {string} from
 * @property {string} to
 * @property {number} chance
 * @property {string} odds
 * @property {number} dice
 * @property {boolean} is_default
 */

/**
 * @typedef {object} Choices
 * @property {string[]} place
 * @property {number} most_to_place
 * @property {{cards: number[], armies: number}[]} sets
 * @property {boolean} must_trade
 * @property {Attack[]} attacks
 * @property {{from: string, to: string, least: number, most: number, default: number} | null} move_in
 * @property {Record<string, string[]>} fortify
 * @property {string[]} others
 */

/**
 * @typedef {object} Step
 * @property {string} type
 * @property {number} seat
 * @property {number} round
 * @property {string} text
 * @property {Holdings} after
 * @property {string} [territory]
 * @property {string} [from]
 * @property {string} [to]
 * @property {boolean} [fell]
 * @property {Roll[]} [rolls]
 *
 * @typedef {{before: Holdings, steps: Step[]}} Replay
 */

/**
 * @typedef {object} Standing
 * @property {number | null} territories
 * @property {number | null} armies
 * @property {number | null} income
 * @property {number} cards
 * @property {boolean} by_cpu
 * @property {number | null} rank
 */

/**
 * @typedef {object} Mission
 * @property {number[]} seats
 * @property {string} task
 * @property {string[]} details
 * @property {string[]} regions
 * @property {string[]} places
 */

/**
 * @typedef {object} Team
 * @property {{seat: number, cards: Card[]}[]} hands
 * @property {number} unread
 * @property {boolean} can_write
 * @property {string} note
 *
 * @typedef {{name: string, text: string}} TeamMessage
 */

/**
 * @typedef {object} State
 * @property {View} view
 * @property {string} language
 * @property {number} now
 * @property {string} status
 * @property {string | null} cup
 * @property {string} goal
 * @property {Mission[]} missions
 * @property {string | null} mission_button
 * @property {boolean} on_turn
 * @property {string | null} stand_in
 * @property {boolean} knows_phase
 * @property {Standing[]} standings
 * @property {Record<string, {holder: number | null, held: number[]}>} regions
 * @property {Choices} choices
 * @property {{colour: string, land: string}[]} team_colours
 * @property {Team | null} team
 * @property {{side: number, label: string}[]} sides
 * @property {{until: number | null, cpu: boolean, seconds_left: number} | null} holiday
 * @property {{seat: number, has_voted: boolean} | null} vote_out
 * @property {{is_guided: boolean, position: string | null, aiming: string | null, territory: string | null} | null} lessons
 * @property {string | null} closing
 * @property {Replay | null} replay
 * @property {boolean} has_missed
 */

/**
 * @typedef {object} Exhibit An earlier position, to show on the map.
 * @property {string} title
 * @property {Holdings} before
 * @property {Step[]} steps What the header shows, and then the knock-outs still to come.
 * @property {string[]} chosen
 * @property {[string, string][]} arrows
 *
 * @typedef {object} Review
 * @property {number[][]} chances
 * @property {number[]} rounds
 * @property {number[]} marks
 * @property {number[]} sides
 * @property {string} chart
 * @property {{title: string, lines: string[], exhibit: Exhibit | null}[]} sections
 */

/** @typedef {{type: string, review?: Review, text?: string, lines?: string[], places?: string[], games?: OtherGame[], language?: string, messages?: TeamMessage[]} & Partial<Replay>} Answer */

export {};
