from bot.tables.model.durations import DAY
from bot.tables.rules import pauses


async def test_away_and_back_in_a_dm_are_for_all_games(club):
    ada, threads = club.ada, [club.thread("spent"), club.thread("strict")]
    await club.start(ada, club.bob, turn_time="7d")
    for thread, allowed in zip(threads, (True, False), strict=True):
        await club.type(
            ada, "new", channel=thread, map="duel", cpus=1, turn_time="7d", away=allowed
        )
        await club.type(ada, "start", channel=thread)
    assert (
        "The same in all my games"
        in (await club.type(ada, "away", channel=threads[0], days=5)).buttons
    )
    assert not (await club.game()).table.away_until
    await club.wait(5 * DAY)

    offer = club._answer(await ada.user.slash("away"))
    done = club._answer(
        await ada.user.click(club._handle(offer), custom_id=offer.button("CPU for 7"))
    )
    assert done.text.count("A CPU plays for you until") == 2
    assert "turned `/away` off" in done.text
    tables = [(await club.game(each)).table for each in (None, threads[0])]
    assert [round(pauses.away_for(each, ada.id, club.now) / DAY) for each in tables] == [7, 5]
    assert club.said("A CPU plays their turns")

    assert "still away in 1 other game" in (await club.type(ada, "back")).text
    assert "You are playing" in club._answer(await ada.user.slash("back")).text
    assert "not away" in club._answer(await ada.user.slash("back")).text
    assert "no running game" in (await club.type(club.sam, "away", days=2)).text


async def test_the_others_are_shown_how_to_vote_out_someone_silent(club):
    await club.start(club.ada, club.bob, club.sam, turn_time="off")
    assert "3 days" in (await club.type(club.bob, "kick")).text
    await club.wait(2 * DAY + 60)
    [warning] = club.said("the others can vote you out")
    assert f"<@{club.ada.id}>" in warning.text
    await club.wait(DAY + 60)
    [call] = club.said("You can wait, or vote them out")
    await club.tap(club.bob, "Vote out Ada", await club.tap(club.bob, "Vote out Ada", call))
    assert "Votes to remove Ada: Bob. It takes 1 more vote." in club.board.text
    await club.tap(club.sam, "Vote out Ada", await club.type(club.sam, "kick"))
    assert club.said("was voted out")
    assert not club.said("moderator")
    assert club.said("The game goes on, and a normal CPU plays the seat.")
    for command in ("back", "cards", "done"):
        assert "You were removed" in (await club.type(club.ada, command)).text


async def test_a_duel_with_no_clock_says_what_silence_costs(club):
    await club.start(club.ada, club.bob, turn_time="off")
    assert "3 days without `/away`" in (await club.type(club.ada, "rules")).text
    await club.pass_turn(club.ada)
    for days in (2, 1):
        await club.wait(days * DAY + 60)
    assert "ends at once, and Ada wins" in (await club.type(club.ada, "kick")).text


async def test_someone_away_is_offered_a_cpu_and_its_turns_are_told_as_its_own(club):
    await club.start(club.ada, club.bob)
    await club.type(club.bob, "away", days=5)
    await club.pass_turn(club.ada)
    [ping] = club.said("it's your turn")
    assert "`/away` can let a CPU play" in ping.text
    await club.tap(club.bob, "Let a CPU play", await club.type(club.bob, "away"))
    await club.let_cpus_play()
    assert club.said("**Bob** let a CPU play while away, ")
    assert not club.said("`/away` can let a CPU play")
