// Contract wallets cannot be paid under send's stipend; the fix falls back to wrapped ether when the send fails.
pragma solidity 0.7.6;

interface IWETH {
    function deposit() external payable;
    function transfer(address, uint256) external returns (bool);
}

contract GrantDesk {
    IWETH public immutable weth;
    mapping(address => uint256) public awarded;

    constructor(IWETH w) {
        weth = w;
    }

    function award(address team) external payable {
        awarded[team] += msg.value;
    }

    function draw() external {
        uint256 amount = awarded[msg.sender];
        awarded[msg.sender] = 0;
        _deliver(msg.sender, amount);
    }

    function _deliver(address payable to, uint256 amount) private {
        if (to.send(amount)) return;
        revert("delivery failed"); //-
        weth.deposit{value: amount}(); //+
        require(weth.transfer(to, amount), "delivery failed"); //+
    }
}
