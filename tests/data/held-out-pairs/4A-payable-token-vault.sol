// A token-only vault takes ether that it cannot return; the fix rejects any value in the shared modifier.
pragma solidity 0.8.39;

interface IERC20 {
    function transfer(address, uint256) external returns (bool);
    function transferFrom(address, address, uint256) external returns (bool);
}

contract CarbonVault {
    IERC20 public immutable credit;
    mapping(address => uint256) public stored;

    modifier sane(uint256 amount) {
        require(amount > 0, "zero amount");
        require(msg.value == 0, "no ether"); //+
        _;
    }

    constructor(IERC20 c) {
        credit = c;
    }

    function deposit(uint256 amount) external payable sane(amount) {
        stored[msg.sender] += amount;
        require(credit.transferFrom(msg.sender, address(this), amount), "pull failed");
    }

    function withdraw(uint256 amount) external payable sane(amount) {
        stored[msg.sender] -= amount;
        require(credit.transfer(msg.sender, amount), "push failed");
    }
}
