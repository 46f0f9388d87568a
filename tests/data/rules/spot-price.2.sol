// The project's own pool prices a mint here, and a loan in another contract.
pragma solidity 0.8.30;

interface IERC20 {
    function transfer(address to, uint amount) external returns (bool);
}

contract Pool {
    IERC20 coin;
    uint etherHeld;
    uint coinsHeld;
    mapping(address => uint) synths;
    mapping(address => uint) units;

    function buy(uint least) external payable {
        uint bought = msg.value * coinsHeld / (etherHeld + msg.value);
        require(bought >= least);
        etherHeld += msg.value;
        coinsHeld -= bought;
        require(coin.transfer(msg.sender, bought));
    }

    function mintSynth() external payable { synths[msg.sender] += msg.value * coinsHeld / etherHeld; } //~ high

    // Liquidity comes in proportion, whatever the price.
    function provide() external payable {
        units[msg.sender] += msg.value * 1e18 / etherHeld;
        etherHeld += msg.value;
    }

    function price() external view returns (uint) { return coinsHeld * 1e18 / etherHeld; }
}

contract Lender {
    Pool pool;
    IERC20 coin;
    function borrow() external payable { require(coin.transfer(msg.sender, msg.value * pool.price() / 2e18)); } //~ high
}
