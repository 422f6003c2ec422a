"""Both editions, in the engines that the other tests do not use."""


def test_a_short_game(player):
    player.type("Player 1", "Ann")
    player.type("Player 2", "Bob")
    player.go("Start the game")
    player.sees("Hand 1", "Ann deals 13 each")

    player.go("Ann", "I’m down")
    player.sees("Ann is down")
    player.go("Check melds", "Bob")
    player.tap("9", "9", "9", "K", "K", "Joker")
    player.go("Check")
    player.sees("Legal", "Set of kings")
    player.back()
    player.wait_for("document.querySelectorAll('.tray .card').length === 6")
    player.go("Check", "Mark Bob as down", "Ask the referee")

    player.type("What happened, or a rule question", "a card fliped while dealing")
    player.wait_for("location.search.includes('dealing')")  # or results may still move
    player.go("A card flipped over in the deal Get the ruling", "Just one")
    player.back()
    player.go("More than one", "Apply ruling")
    player.sees("Hand 1", "New deal")

    player.begin_scoring("Ann")
    player.cards("K 7")
    player.reload()
    player.cards("7")
    player.finish_count(made=True)
    player.save_hand()
    player.sees("Hand 2", "moves up to 2")

    player.score("Bob", (65, True))
    player.go("Menu", "End or delete the game", "End the game")
    player.sees("Bob wins")
    totals = "[...document.querySelectorAll('.places .figure')].map((one) => parseInt(one.innerText))"
    assert player.browser.run(totals) == [20, 65]
    assert not player.faults()
