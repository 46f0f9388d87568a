// The project's own pool.
pragma solidity 0.8.30;

interface IERC20 {
    function transfer(address to, uint amount) external returns (bool);
}

contract Pool {
    IERC20 coin;
    uint etherHeld;
    uint coinsHeld;

    function trade() private returns (uint bought) {
        bought = msg.value * coinsHeld / (etherHeld + msg.value);
        etherHeld += msg.value;
        coinsHeld -= bought;
        require(coin.transfer(msg.sender, bought));
    }

    function buy() external payable { trade(); } //~ medium

    // The caller names the least that it takes.
    function buyAtLeast(uint least) external payable { require(trade() >= least); }
}
